"""Recorded scores against what happened, drift, and the backtest."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from support.sandbox import Sandbox


def test_monitoring_agrees_with_scikit_learn_in_every_arm(campaign, recorded_outcomes):
    monitored = campaign.last.marts("from churn_monitoring")
    by_arm = pd.concat(
        [recorded_outcomes.fillna({"arm": "unlisted"}), recorded_outcomes.assign(arm="all")]
    )
    groups = by_arm.groupby(["snapshot_date", "arm"])

    assert len(monitored) == len(groups) == 8
    for row in monitored.itertuples():
        rows = groups.get_group((row.snapshot_date.date(), row.arm))
        assert (row.customers, row.churners) == (len(rows), rows["churned"].sum())
        assert row.mean_probability == pytest.approx(rows["churn_probability"].mean())
        assert row.roc_auc == pytest.approx(
            roc_auc_score(rows["churned"], rows["churn_probability"])
        )


def test_bands_leave_a_large_dates_figures_as_they_were(campaign):
    random = np.random.default_rng(0)
    scores = random.beta(1, 6, 30_000)
    outcomes = pd.DataFrame(
        {
            "snapshot_date": "2024-01-01",
            "model_id": "one",
            "arm": np.where(scores > 0.3, "contact", None),
            "churn_probability": scores,
            "churned": random.random(len(scores)) < scores,
        }
    )
    monitored = Sandbox(campaign.last, int_churn__outcomes=outcomes).read("churn_monitoring")
    by_arm = dict(iter(outcomes.fillna("unlisted").groupby("arm"))) | {"all": outcomes}

    assert set(monitored["arm"]) == set(by_arm)
    for row in monitored.itertuples():
        churned, scores = by_arm[row.arm]["churned"], by_arm[row.arm]["churn_probability"]
        error = 1e-12 if row.arm == "contact" else 1e-4
        assert (row.customers, row.churners) == (len(churned), churned.sum())
        assert row.mean_probability == pytest.approx(scores.mean())
        assert row.roc_auc == pytest.approx(roc_auc_score(churned, scores), abs=error)
        assert row.brier == pytest.approx(((churned - scores) ** 2).mean(), abs=error)


def test_the_record_of_another_data_set_has_no_outcomes(campaign):
    strangers = campaign.last.warehouse("from base_churn__recorded_scores")
    strangers["customer_id"] += " elsewhere"
    sandbox = Sandbox(campaign.last, base_churn__recorded_scores=strangers)

    assert sandbox.read("churn_monitoring").empty
    assert "No customer_id in churn_record_dir" in " ".join(
        sandbox.read("gate_churn__record")["message"]
    )


def drift(build, column, reference, live):
    sandbox = Sandbox(
        build,
        int_churn__reference_values={"kind": "feature", "feature": "x", column: reference},
        int_churn__live_values={"kind": "feature", "feature": "x", column: live},
        int_churn__feature_descriptions=[],
    )
    return sandbox.read("churn_drift").iloc[0]


def psi(earlier, later):
    earlier, later = np.divide(earlier, sum(earlier)), np.divide(later, sum(later))
    return np.sum((later - earlier) * np.log(later / earlier))


@pytest.mark.parametrize(("shift", "status"), [(0, "stable"), (0.4, "shifted"), (1, "drifted")])
def test_psi_is_taken_over_the_reference_deciles(events_build, shift, status):
    random = np.random.default_rng(0)
    reference, live = random.normal(size=5000), random.normal(shift, size=5000)
    edges = [-np.inf, *np.quantile(reference, np.arange(1, 10) / 10), np.inf]
    expected = psi(np.histogram(reference, edges)[0], np.histogram(live, edges)[0])
    found = drift(events_build, "value_number", reference, live)

    assert found["psi"] == pytest.approx(expected, rel=0.02, abs=1e-3)
    assert found["status"] == status


@pytest.mark.parametrize(
    ("column", "values"),
    [("value_number", [0, 1]), ("value_number", [None, 1]), ("value_text", ["app", "web"])],
)
def test_a_rare_value_that_becomes_common_is_drift(events_build, column, values):
    reference, live = (list(np.repeat(values, counts)) for counts in ([150, 4850], [2000, 3000]))
    found = drift(events_build, column, reference, live)
    assert found["psi"] == pytest.approx(psi([150, 4850], [2000, 3000]), rel=0.01)


def test_chance_among_few_customers_is_not_drift(events_build):
    found = drift(events_build, "value_number", *np.random.default_rng(0).normal(size=(2, 40)))
    assert found["psi"] > 0.25
    assert found["status"] == "stable"


def test_features_that_grow_with_the_clock_raise_no_warning(demo_build):
    drifted = demo_build.marts("from churn_drift where status = 'drifted'")

    assert "tenure_days" in set(drifted["feature"])
    assert "Warning" not in demo_build.log


def test_a_replay_equals_the_build_that_had_only_that_weeks_data(campaign):
    replays = campaign.last.marts("from churn_backtest")
    tested = campaign.fresh.marts("from churn_metrics where split = 'test' and segment = 'all'")
    champion = tested[tested["is_champion"]].iloc[0]
    newest = replays.iloc[-1]

    assert list(replays["snapshot_date"].astype(str)) == ["2024-01-29", "2024-02-05"]
    assert newest["model_name"] == champion["model_name"]
    for name in ("customers", "roc_auc", "top_decile_lift", "mean_probability"):
        assert newest[name] == pytest.approx(champion[name])
    rule = tested.set_index("model_name").loc["one_column"]
    assert newest["one_column_roc_auc"] == pytest.approx(rule["roc_auc"])
    assert newest["roc_auc_sd"] == pytest.approx(replays["roc_auc"].std())
