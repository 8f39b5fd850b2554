"""The SQL measures against scikit-learn, and against counting by hand."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

from support.sandbox import Sandbox

# Few distinct scores, so that ties are the rule.
scored_rows = st.lists(
    st.tuples(st.sampled_from([0.05, 0.2, 0.5, 0.9]) | st.floats(0, 1), st.booleans()),
    min_size=4,
    max_size=60,
).filter(lambda rows: 1 < sum(churned for _, churned in rows) < len(rows) - 1)


def as_predictions(rows):
    frame = pd.DataFrame(rows, columns=["churn_probability", "churned"])
    return frame.assign(model_name="any", is_champion=True, split="test", raw_probability=0.5)


def expected_metrics(rows):
    churned, scores = rows["churned"].astype(bool), rows["churn_probability"]
    top = math.ceil(len(rows) / 10)
    # Tied rows each hold their group's churn rate, so that their order cannot matter.
    shared = churned.groupby(scores).transform("mean")
    top_churners = shared[scores.sort_values(ascending=False).index[:top]].sum()
    return {
        "customers": len(rows),
        "churners": churned.sum(),
        "roc_auc": roc_auc_score(churned, scores),
        "pr_auc": average_precision_score(churned, scores),
        "brier": brier_score_loss(churned, scores),
        "top_decile_recall": top_churners / churned.sum(),
        "top_decile_lift": top_churners / top / churned.mean(),
        "top_decile_lift_ceiling": min(10, 1 / churned.mean()),
    }


def delong_margin(rows):
    scores, churned = rows["churn_probability"].to_numpy(), rows["churned"].to_numpy()
    wins = (np.sign(scores[churned][:, None] - scores[~churned]) + 1) / 2
    variances = [wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1)]
    return 1.96 * math.sqrt(sum(variances))


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(rows=scored_rows)
def test_drawn_scores(events_build, rows):
    predictions = as_predictions(rows)
    sandbox = Sandbox(events_build, int_churn__predictions=predictions)
    (metrics,) = sandbox.read("churn_metrics").to_dict("records")
    deciles = sandbox.read("churn_deciles").sort_values("decile")

    expected = expected_metrics(predictions)
    assert {name: metrics[name] for name in expected} == pytest.approx(expected, abs=1e-9)
    assert metrics["roc_auc_low"] == pytest.approx(
        max(0, expected["roc_auc"] - delong_margin(predictions)), abs=1e-6
    )
    assert deciles[["customers", "churners"]].sum().tolist() == pytest.approx(
        [expected["customers"], expected["churners"]]
    )
    assert deciles["lift"].iloc[0] == pytest.approx(expected["top_decile_lift"])
    assert deciles["cumulative_recall"].iloc[-1] == pytest.approx(1)


def test_every_model_and_segment_of_the_demo(demo_build):
    predictions = demo_build.marts("from churn_predictions")
    metrics = demo_build.marts("from churn_metrics")
    segments = {"all", "recently_active", "nearly_lapsed", "one_time", "repeat"}

    assert set(metrics["segment"]) == segments
    assert set(metrics["model_name"]) == {"blend", "lightgbm", "logistic", "one_column", "recency"}
    for row in metrics.to_dict("records"):
        rows = predictions.query("model_name == @row['model_name'] and split == @row['split']")
        memberships = rows[["recency_segment", "loyalty_segment"]].assign(everyone="all")
        expected = expected_metrics(rows[(memberships == row["segment"]).any(axis=1)])
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-9)


def test_equal_scores_sorted_by_label_have_no_lift(events_build):
    rows = as_predictions([(0.2, number < 20) for number in range(100)])
    sandbox = Sandbox(events_build, int_churn__predictions=rows)

    assert sandbox.read("churn_metrics")["top_decile_lift"].tolist() == pytest.approx([1])
    assert sandbox.read("churn_deciles")["lift"].tolist() == pytest.approx([1] * 10)
