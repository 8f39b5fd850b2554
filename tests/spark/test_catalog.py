"""What a BI tool sees in Spark's catalog, and what the record holds."""

import pandas as pd
import pytest

from churn_ml.publishing.database import Mart
from churn_ml.spark.publishing import publishing_to_catalog


@pytest.fixture(scope="module")
def publishing(cluster):
    def of(run, **marts):
        """Each mart has one row, in which each of its columns holds the run's number."""
        for name, columns in marts.items():
            values = ", ".join(f"{run} as {column}" for column in columns)
            cluster.session.sql(f"create or replace view default.{name} as select {values}")
        described = [
            Mart(name, f"default.{name}", "It's a mart.", "all", dict.fromkeys(columns, "A run."))
            for name, columns in marts.items()
        ]
        return publishing_to_catalog(cluster.session, described)

    return of


def test_readers_see_one_whole_run_at_a_time(cluster, publishing):
    def seen():
        views = cluster.session.sql("show views in default_marts").collect()
        tables = {
            it.viewName: cluster.session.table(f"default_marts.{it.viewName}") for it in views
        }
        return {name: [row.x for row in rows.collect()] for name, rows in tables.items()}

    with publishing(1, churn_a=["x"], churn_b=["x"]):
        assert seen() == {"churn_a": [], "churn_b": []}
    with pytest.raises(OSError, match="disk"), publishing(2, churn_a=["x", "y"], churn_b=["x"]):
        raise OSError("The disk is full.")
    assert seen() == {"churn_a": [1], "churn_b": [1]}

    with publishing(3, churn_a=["x", "y"]):
        assert seen() == {"churn_a": [1], "churn_b": [1]}
    assert seen() == {"churn_a": [3]}

    with publishing(4, churn_a=["x", "y"]):
        pass
    copies = [it for it in cluster.session.catalog.listTables("default_runs") if "__" in it.name]
    assert len(copies) == 2
    assert cluster.session.catalog.getTable("default_marts.churn_a").description == "It's a mart."
    columns = cluster.session.catalog.listColumns("default_marts.churn_a")
    assert [(it.name, it.description) for it in columns] == [("x", "A run."), ("y", "A run.")]


def test_the_catalog_holds_the_marts_of_the_last_run(cluster, campaign):
    for mart in ("churn_shortlist", "churn_contacts", "churn_predictions"):
        expected = campaign.later.duckdb.marts(f"from {mart}")
        found = cluster.session.table(f"campaign_marts.{mart}").toArrow()

        assert found.column_names == list(expected)
        assert sorted(found["customer_id"].to_pylist()) == sorted(expected["customer_id"])


def test_the_record_is_the_same_as_duckdbs(campaign):
    on_duckdb, on_spark = (
        pd.concat(map(pd.read_parquet, sorted((build.folder / "record").glob("*.parquet"))))
        for build in (campaign.later.duckdb, campaign.later.spark)
    )
    listed = on_spark.dropna(subset="arm")

    pd.testing.assert_frame_equal(on_spark, on_duckdb, rtol=1e-9)
    assert listed["snapshot_date"].nunique() == 2
    assert listed["customer_id"].is_unique
