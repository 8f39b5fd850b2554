"""What a build makes of a log with odd names, missing ids, strays and useless columns."""

import numpy as np

from support import messy


def test_skipped_rows_are_counted_in_the_log_and_the_run(messy_build):
    run = messy_build.one("from churn_run")

    assert run["rows_read"] == len(messy.events_file())
    assert (run["rows_without_id"], run["stray_rows"]) == (messy.ROWS_WITHOUT_ID, 2)
    assert run["rows_skipped"] == messy.ROWS_WITHOUT_ID + messy.REPEATED_ROWS + 2
    assert f"{messy.ROWS_WITHOUT_ID} without a customer id" in messy_build.log
    assert f"{messy.REPEATED_ROWS} duplicates" in messy_build.log
    assert "Left out 2 rows with stray dates" in messy_build.log


def test_useless_columns_and_unseen_event_types_are_named(messy_build):
    log = messy_build.log
    probabilities = messy_build.marts("from churn_scores")["churn_probability"]

    assert any("Dropped as constant" in line and "planet" in line for line in log.splitlines())
    assert any("Dropped as empty" in line and "fax" in line for line in log.splitlines())
    assert "lists never sent, but no event has exactly that type" in log
    assert np.all((probabilities > 0) & (probabilities < 1))


def test_event_types_keep_their_names_as_typed(messy_build):
    features = set(messy_build.marts("from churn_feature_importance")["feature"])
    reasons = messy_build.marts("from churn_reasons")
    themes = set(messy_build.marts("from churn_breakdowns")["theme"])
    about_types = reasons[reasons["theme"].isin(messy.ODD_TYPES)]

    assert {f"{name}_count_30" for name in messy.ODD_TYPES} <= features
    assert len(themes & set(messy.ODD_TYPES)) > 1
    assert len(about_types) > 0
    assert all(f"{row.theme}: " in row.reason for row in about_types.itertuples())


def test_ids_and_categories_stay_as_written(messy_build):
    ids = set(messy_build.warehouse("from stg_churn__events")["customer_id"])
    countries = messy_build.warehouse("from churn_examples")["country"]

    assert set(messy.ODD_IDS) <= ids
    assert set(countries) == {"NA", "DE"}


def test_a_dbt_snapshot_is_joined_as_of_each_date(messy_build):
    examples = messy_build.warehouse("from churn_examples")
    history = messy.customer_history().query("tier == 'pro'")
    upgraded_at = examples["customer_id"].map(history.set_index("customer_id")["dbt_valid_from"])

    assert examples["tier"].tolist() == list(
        np.where(upgraded_at < examples["snapshot_date"], "pro", "basic")
    )
