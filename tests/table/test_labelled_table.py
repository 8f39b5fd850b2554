"""A table with one row per customer, from its splits to its shortlist."""

import numpy as np
import pandas as pd
import pytest

from support.builds import dbt
from support.logs import labelled_table, saved
from support.sandbox import Sandbox


def splits_of(build, table):
    splits = Sandbox(build, stg_churn__table=table).read("int_churn__table_splits")
    return splits.set_index("customer_id")["split"].sort_index()


@pytest.fixture(scope="module")
def sampled_build(tmp_path_factory):
    """Half churners to learn from, a tenth in truth, and columns that no model should see."""
    folder = tmp_path_factory.mktemp("sampled")
    everyone = labelled_table(30_000, seed=3)
    churners, stayers = (everyone[everyone["churned"] == label] for label in (True, False))
    table = pd.concat(
        [
            pd.concat([churners[:1500], stayers[:1500]]).assign(split="train"),
            pd.concat([churners[1500:2100], stayers[1500:6900]]).assign(split="representative"),
            stayers[7000:7200].assign(churned=None),
        ]
    )
    numbers = np.arange(len(table))
    table = table.assign(
        row=numbers,
        Account=[f"A-{number * 7919}" for number in numbers],
        Notes=[f"called about ticket {number}" for number in numbers],
        Planet="Earth",
    )
    settings = {"churn_table": saved(table, folder / "table.csv"), "churn_population_rate": 0.1}
    return dbt(folder, settings).check()


def test_splits_are_stratified_64_16_20_in_any_row_order(table_build):
    table = labelled_table()
    splits = splits_of(table_build, table)
    shares = pd.crosstab(table.set_index("customer_id")["churned"], splits, normalize="index")

    assert shares[["train", "validation", "test"]].to_numpy() == pytest.approx(
        np.array([[0.64, 0.16, 0.2]] * 2), abs=0.003
    )
    pd.testing.assert_series_equal(splits_of(table_build, table.sort_values("churned")), splits)


def test_validation_is_carved_from_the_given_training_rows(table_build):
    table = labelled_table().assign(split=np.resize(["train", "train", "test"], 1500))
    splits = splits_of(table_build, table)

    assert set(splits.index[splits == "test"]) == set(table.query("split == 'test'")["customer_id"])
    assert (splits == "validation").sum() == pytest.approx(200, abs=1)


def test_a_customer_with_two_different_rows_is_refused(table_build):
    table = labelled_table()
    twice = pd.concat([table, table.head(1).assign(noise=9)])
    findings = Sandbox(table_build, base_churn__table=twice).read("gate_churn__inputs")

    assert "differing rows for 1 customers, such as c0" in findings["message"].item()


def test_a_fully_labelled_table_scores_those_who_stayed(table_build):
    stayers = labelled_table().query("not churned")["customer_id"]

    assert set(table_build.marts("from churn_scores")["customer_id"]) == set(stayers)
    assert "each by a fit that did not see them" in table_build.log
    assert "cannot be tested out of time" in table_build.log
    assert not table_build.one("from churn_run")["is_tested_out_of_time"]


def test_the_users_column_names_reach_importances_and_reasons(table_build):
    importance = table_build.marts("from churn_feature_importance where importance_rank = 1")

    assert importance.set_index("method")["feature"].to_dict() == dict.fromkeys(
        ["gain", "permutation", "shap"], "Months Active"
    )
    assert table_build.one("from churn_shortlist limit 1")["reason_1"].startswith("Months Active")


def test_the_profile_describes_the_training_rows(table_build):
    train = table_build.warehouse("from churn_examples where split = 'train'")
    profile = table_build.marts("from churn_profile").set_index("feature")

    assert profile.loc["Monthly Fee", "skew"] == pytest.approx(train["Monthly Fee"].skew())
    assert profile["churn_auc"].idxmax() == "Months Active"
    assert profile.loc["Contract", ["feature_type", "training_rows"]].tolist() == ["category", 960]


def test_a_what_if_is_labelled_as_a_hypothesis(table_build):
    what_if = table_build.one("from churn_what_if where segment = 'top_decile'")

    assert (what_if["feature"], what_if["value"]) == ("Contract", "yearly")
    assert what_if["hypothetical_change"] < -0.1
    assert "hypothesis" in what_if["caution"]


def test_the_profile_names_the_features_that_a_wide_model_does_without(table_build):
    contributions = table_build.warehouse("from int_churn__contributions where feature <> 'noise'")
    kept = ("int_churn__feature_catalog", "churn_examples")
    sandbox = Sandbox(table_build, *kept, int_churn__contributions=contributions)
    left_out = sandbox.read("churn_profile", "dropped_because like '%leading%'")

    assert list(left_out["feature"]) == ["noise"]


def test_probabilities_are_corrected_to_the_true_rate(sampled_build):
    where = "where is_champion and split = 'representative'"
    top = sampled_build.one(f"from churn_deciles {where} and decile = 1")

    assert sampled_build.one(f"from churn_metrics {where}")["mean_probability"] == pytest.approx(
        0.1, abs=0.01
    )
    assert top["mean_probability"] == pytest.approx(top["churn_rate"], rel=0.15)
    assert top["mean_raw_probability"] > 2 * top["churn_rate"]


def test_unlabelled_rows_are_scored_and_representative_ones_never_fitted(sampled_build):
    assert len(sampled_build.marts("from churn_scores")) == 200
    assert sampled_build.one("from churn_models where stage = 'live'")["fitted_rows"] == 3000


def test_ids_row_numbers_constants_and_free_text_are_dropped_and_named(sampled_build):
    for kind, name in {"an id": "Account", "a row number": "row", "free text": "Notes"}.items():
        assert f"Dropped as {kind}: {name}." in sampled_build.log
    assert "Dropped as constant: Planet." in sampled_build.log


def test_a_sampled_table_without_the_true_rate_is_refused(sampled_build, table_build):
    examples = sampled_build.warehouse("select customer_id, split, churned from churn_examples")
    findings = Sandbox(table_build, churn_examples=examples).read(
        "gate_churn__examples", "severity = 'error'"
    )

    assert "churn at 0.1, but probabilities would average 0.5" in findings["message"].item()
    assert "churn_population_rate" in findings["message"].item()
