"""Every table of a build holds the same rows on both engines, with numbers equal to 1e-9."""

import numpy as np
import pandas as pd

from support import tables as named_tables
from support.billing import business_settings
from support.logs import labelled_table, saved
from support.searches import FULL_SEARCH

# These tell when, where or how fast a build ran.
MAY_DIFFER = {
    "build_id",
    "built_at",
    "command_digest",
    "example_sql_digest",
    "fit_seconds",
    "inputs",
    "relation",
    "selected_models",
    "stored_model",
    "target_name",
    "training_digest",
}


def assert_same(pair, *must_have):
    tables = set(pair.duckdb.warehouse("select table_name from duckdb_tables()")["table_name"])
    assert tables >= set(must_have)
    for table in sorted(tables):
        expected, found = (rows_of(build, table) for build in (pair.duckdb, pair.spark))
        assert table not in must_have or len(expected)
        pd.testing.assert_frame_equal(
            found, expected, check_dtype=False, check_like=True, rtol=1e-9, atol=1e-9, obj=table
        )


def rows_of(build, table):
    """Numbers as doubles and the rest as text, in an order that last digits cannot change."""
    rows = build.warehouse(f"from {table}")
    rows = rows[sorted(set(rows) - MAY_DIFFER)]
    numbers = list(rows.select_dtypes("number"))
    rows = rows.astype({name: float if name in numbers else "string" for name in rows})
    order = rows.round(6).sort_values([name for name in rows if name not in numbers] + numbers)
    return rows.loc[order.index].reset_index(drop=True)


def assert_same_files(pair):
    on_duckdb, on_spark = (
        pd.read_csv(build.output / "shortlist.csv") for build in (pair.duckdb, pair.spark)
    )
    assert len(on_duckdb) > 20
    pd.testing.assert_frame_equal(on_spark, on_duckdb, rtol=1e-9)
    assert on_duckdb["reason_1"][0] in (pair.spark.output / "report.html").read_text()


def test_the_demo(demo):
    assert_same(demo, "int_churn__population", "churn_examples", "churn_metrics", "churn_shortlist")
    assert_same_files(demo)


def test_a_messy_log_with_a_backtest(campaign):
    assert_same(campaign.first, "churn_examples", "churn_backtest", "churn_what_if")


def test_scoring_from_the_stored_model_with_a_record(campaign):
    assert_same(campaign.later, "churn_campaign_results", "churn_monitoring", "churn_shortlist")


def test_a_labelled_table_with_the_full_search_and_an_experiment(on_both, tmp_path):
    table = labelled_table()
    table["Monthly Fee"] = table["Monthly Fee"].map("${:,.2f}".format)
    trial = pd.DataFrame({"arm": ["control", "offer"] * 200, "retained": np.arange(400) % 7 > 1})
    settings = FULL_SEARCH | {
        "churn_table": saved(table, tmp_path / "table.parquet"),
        "churn_experiment": saved(trial, tmp_path / "trial.parquet"),
        "churn_segment": "Contract",
        "churn_capacity": {"monthly": 30, "yearly": 10},
    }
    pair = on_both("labelled", settings)

    assert_same(pair, "churn_examples", "churn_search_summary", "churn_campaign_results")
    assert_same_files(pair)


def test_subscriptions(on_both, tmp_path):
    settings = business_settings(tmp_path, customers=400)
    models = ["+churn_examples", "+churn_notices", "+churn_end_reasons", "+int_churn__leavers"]
    pair = on_both("billing", settings, "run", "--select", *models)

    assert_same(pair, "churn_examples", "churn_notices", "churn_end_reasons", "int_churn__leavers")


def test_named_tables_with_dimensions(on_both, tmp_path):
    settings = named_tables.settings(tmp_path, "orders.parquet")
    models = ["+churn_examples", "+gate_churn__event_tables"]
    pair = on_both("named", settings, "run", "--select", *models)

    assert_same(pair, "churn_examples", "int_churn__event_tables")
