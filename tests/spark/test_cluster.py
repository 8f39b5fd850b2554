"""Where the work runs."""

import os

import pandas as pd
import pyarrow as pa

from churn_ml.spark.plans import names_read
from churn_ml.steps.engine import mapped


def test_batches_are_transformed_on_two_executors(cluster):
    def where_it_runs(rows):
        yield pd.DataFrame({"folder": [os.getcwd()]})  # noqa: PTH109

    rows = cluster.session.range(8, numPartitions=8)
    found = mapped(rows, "true", where_it_runs, pa.schema({"folder": pa.string()})).collect()

    # Each executor works in a folder of its own.
    assert len({row.folder for row in found}) == 2
    assert all(row.folder.startswith(str(cluster.root / "home" / "work")) for row in found)


def test_the_driver_is_local_and_has_no_ui(cluster):
    context = cluster.session.sparkContext

    assert context.uiWebUrl is None
    assert context.getConf().get("spark.driver.bindAddress") == "127.0.0.1"


def test_a_killed_write_does_not_block_the_next_build(cluster, tmp_path):
    (cluster.root / "tables/killed.db/int_churn__settings/_temporary/0").mkdir(parents=True)
    settings = {"churn_events": "events.parquet"}

    cluster.dbt(tmp_path, "killed", settings, "run", "--select", "int_churn__settings").check()


def test_outside_reads_are_found_at_any_depth(cluster):
    query = """
        with own as (select * from given), orders as (select * from range(3))
        select (select max(x) from sales.orders), 'from quoted'
        from own, orders, parquet.`/data`, identifier('a' || 'b')
        where exists (with inner_one as (select 1) select * from inner_one, Refunds)
    """

    assert names_read(cluster.session, query) == [
        "a table whose name is computed",
        "given",
        "parquet./data",
        "refunds",
        "sales.orders",
    ]
