"""The marts behind the curves and the verdict, against scikit-learn and DeLong's definition."""

import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score, roc_auc_score


@pytest.fixture(params=["events_build", "table_build"])
def build(request):
    return request.getfixturevalue(request.param)


def predictions(build, model):
    rows = build.marts(
        f"from churn_predictions where split = 'test' and {model} order by customer_id"
    )
    return rows["churned"].to_numpy(), rows["churn_probability"].to_numpy()


@pytest.mark.parametrize("model", ["is_champion", "model_name = 'one_column'"])
def test_each_point_is_what_its_threshold_gives(build, model):
    churned, scores = predictions(build, model)
    points = build.marts(f"from churn_curves where split = 'test' and {model}")
    assert 2 < len(points) <= 201
    assert points.iloc[-1][["recall", "false_positive_rate"]].tolist() == [1, 1]
    for point in points.iloc[::7].itertuples():
        flagged = scores >= point.threshold
        assert point.customers_flagged == flagged.sum()
        assert point.recall == pytest.approx(recall_score(churned, flagged))
        assert point.false_positive_rate == pytest.approx(recall_score(~churned, flagged))
        assert point.flagged_churn_rate == pytest.approx(precision_score(churned, flagged))


def test_the_gain_over_the_rule_has_delongs_paired_interval(build):
    churned, champion = predictions(build, "is_champion")
    _, rule = predictions(build, "model_name = 'one_column'")
    champion_wins, rule_wins = (
        np.sign(scores[churned, None] - scores[None, ~churned]) / 2 for scores in (champion, rule)
    )
    wins = champion_wins - rule_wins
    variance = sum(one.var(ddof=1) / len(one) for one in (wins.mean(0), wins.mean(1)))
    gain = roc_auc_score(churned, champion) - roc_auc_score(churned, rule)

    row = build.one("from churn_rule_comparison")
    assert row["roc_auc_gain"] == pytest.approx(gain)
    # The margin is taken from banded scores.
    assert row["roc_auc_gain_high"] - gain == pytest.approx(
        1.96 * variance**0.5, rel=0.01, abs=1e-8
    )
    assert gain - row["roc_auc_gain_low"] == pytest.approx(
        row["roc_auc_gain_high"] - gain, abs=1e-8
    )


def test_the_rules_feature_is_named_as_the_user_knows_it(table_build):
    assert table_build.one("from churn_rule_comparison")["rule_feature"] == "Months Active"
