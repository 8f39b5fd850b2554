"""Scoring from the stored model. The campaign runs it from a project that installs the package."""

import shutil

import pandas as pd

from support.builds import dbt
from support.logs import labelled_table, saved

SCORING = ("build", "--select", "tag:churn_scoring")
OWN_FEATURE = """
{% macro default__churn_custom_features(events, population) %}
    select customer_id, snapshot_date, length(customer_id) as id_length from {{ population }}
{% endmacro %}
"""


def with_model_of(build, folder):
    shutil.copy(build.folder / "warehouse.duckdb", folder)
    return folder


def test_the_same_date_gets_the_same_scores_without_training(campaign):
    trained, scored = campaign.first, campaign.preview

    assert "int_churn__models" not in scored.statuses
    examples = "from churn_examples order by all"
    pd.testing.assert_frame_equal(scored.warehouse(examples), trained.warehouse(examples))
    # The first build's listed customers now rest, and a preview draws no control.
    scores = "select * exclude (kept_off_because, is_drawn_as_control) from churn_scores"
    for query in (scores, "from churn_metrics", "from churn_drift"):
        pd.testing.assert_frame_equal(scored.marts(query), trained.marts(query))


def test_a_later_date_is_scored_by_the_stored_model(campaign):
    run = campaign.repeat.one("from churn_run")
    dates = [run[f"{name}_date"] for name in ("as_of", "trained_as_of", "last_fitted")]

    assert run["is_scoring_only"]
    assert run["model_id"] == campaign.first.one("from churn_run")["model_id"]
    assert [str(day.date()) for day in dates] == ["2024-01-08", "2024-01-01", "2023-12-18"]


def test_without_a_stored_model_it_says_to_train(tmp_path):
    build = dbt(tmp_path, {}, "build", "--selector", "churn_scoring")
    assert "The warehouse holds no stored model. Retrain" in build.log
    assert not build.output.exists()


def test_a_changed_setting_is_refused(campaign, tmp_path):
    settings = campaign.settings | {"churn_horizon_days": 21, "churn_capacity": 5}
    build = dbt(with_model_of(campaign.first, tmp_path), settings, *SCORING)

    assert "churn_horizon_days is 21, but the model was trained with 14. Retrain" in build.log
    assert not build.output.exists()


def test_changed_features_and_a_date_before_the_training_are_refused(campaign, tmp_path):
    project = shutil.copytree(campaign.project, tmp_path / "shop")
    (project / "macros").mkdir()
    (project / "macros" / "features.sql").write_text(OWN_FEATURE)
    settings = campaign.settings | {"churn_as_of": "2023-12-25"}
    build = dbt(with_model_of(campaign.first, tmp_path), settings, *SCORING, project=project)

    assert build.failed_gates == {"stored_model"}
    assert "no longer match the stored model: id_length is new. Retrain" in build.log
    assert "which has seen what followed 2023-12-25" in build.log
    assert not build.output.exists()


def test_a_table_of_new_customers_is_scored_and_recorded(table_build, tmp_path):
    table = labelled_table(200, seed=1).assign(churned=None)
    settings = {
        "churn_table": saved(table, tmp_path / "new.csv"),
        "churn_what_if": {"Contract": "yearly"},
        "churn_as_of": "2024-01-01",
        "churn_record": True,
    }
    build = dbt(with_model_of(table_build, tmp_path), settings, *SCORING).check()
    run = build.one("from churn_run")

    assert (run["customers_scored"], run["customers_listed"]) == (200, 20)
    assert run["model_id"] == table_build.one("from churn_run")["model_id"]
    assert len(pd.read_parquet(tmp_path / "record" / "2024-01-01.parquet")) == 200


def test_amounts_that_turned_to_cents_stop_before_anything_is_recorded(campaign, tmp_path):
    events = pd.read_parquet(campaign.settings["churn_events"]).eval("amount = 100 * amount")
    settings = {"churn_events": saved(events, tmp_path / "cents.csv"), "churn_record": True}
    settings = campaign.settings | settings | {"churn_as_of": "2024-01-08"}
    build = dbt(with_model_of(campaign.first, tmp_path), settings, *SCORING)

    assert build.failed_gates == {"drift"}
    assert "spend_30 (PSI" in build.log
    assert not (tmp_path / "record").exists()
