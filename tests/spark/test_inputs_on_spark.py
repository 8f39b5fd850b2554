"""Spark reads an input as DuckDB does, or refuses it."""

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.errors import PythonException

from churn_ml.errors import ChurnError
from churn_ml.reading import Input, read_input
from churn_ml.spark import reading
from support.logs import saved


def on_spark(cluster, input):
    return reading.read_on_spark(cluster.session, input, None).orderBy("customer_id").toArrow()


def test_columns_are_typed_as_on_duckdb(cluster, tmp_path):
    moments = pd.to_datetime(["2024-03-01 23:30", "2024-07-01 00:00", None]).as_unit("ns")
    columns = {
        "customer_id": [17850.0, 2.0, 3.0],
        "churned": ["Yes", " no ", None],
        "naive": moments,
        "zoned": moments.tz_localize("UTC"),
        "written": ["31/01/2024", "01/02/2024", "n/a"],
        "fee.total": ["1.234,50 €", "2,00 €", " "],
        "code": ["007", "7", None],
        "name": ["Zoe\u0308", " Zo\u00eb", ""],
        "small": pa.array([19.99, float("nan"), 2.5], pa.float32()),
        "flag": [True, False, None],
    }
    pq.write_table(pa.table(columns), tmp_path / "table.parquet")
    input = Input("churn_table", str(tmp_path / "table.parquet"), timezone="Asia/Tokyo")
    with duckdb.connect() as session:
        expected = read_input(session, input).order("customer_id").to_arrow_table()

    assert on_spark(cluster, input).to_pylist() == expected.to_pylist()


@pytest.mark.parametrize("moment", [1706753100, 1706753100.0, "2024-02-01T02:05:00Z"])
def test_times_that_are_not_typed_as_such_are_read(cluster, tmp_path, moment):
    events = pd.DataFrame({"customer_id": [1], "event_at": [moment]})
    found = on_spark(cluster, Input("churn_events", saved(events, tmp_path / "events.parquet")))

    assert found["event_at"].to_pylist() == [pd.Timestamp("2024-02-01 02:05")]


def test_the_folders_of_a_glob_are_columns(cluster, tmp_path):
    for id in ("007", "7"):
        saved(pd.DataFrame({"event_at": ["2024-01-01"]}), tmp_path / f"customer_id={id}/a.parquet")
    found = on_spark(cluster, Input("churn_events", f"{tmp_path}/*/*.parquet"))

    assert found["customer_id"].to_pylist() == ["007", "7"]


def test_a_bad_value_outside_the_sample_is_refused(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SAMPLED_TEXTS", 10)
    events = pd.DataFrame({"customer_id": "a", "event_at": "2024-01-01"}, index=range(1000))
    events["amount"] = [*map(str, range(999)), "twelve"]

    with pytest.raises(PythonException, match="column 'amount' holds 'twelve'"):
        on_spark(cluster, Input("churn_events", saved(events, tmp_path / "events.parquet")))


@pytest.mark.parametrize(
    ("column", "values"),
    [("customer_id", [*map(str, range(999)), "4.2E+13"]), ("amount", [*range(999), 1e305])],
)
def test_a_rounded_id_or_an_absurd_amount_is_refused(
    cluster, tmp_path, monkeypatch, column, values
):
    monkeypatch.setattr(reading, "SAMPLED_TEXTS", 10)
    events = pd.DataFrame({"customer_id": "a", "event_at": "2024-01-01", column: values})

    with pytest.raises((ChurnError, PythonException), match=f"column '{column}' holds"):
        on_spark(cluster, Input("churn_events", saved(events, tmp_path / "events.parquet")))


def test_ids_outside_the_sample_are_put_right(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SAMPLED_TEXTS", 10)
    ids = [*(f"c{n}" for n in range(999)), "guest", "12.0", "'007"]
    events = pd.DataFrame({"customer_id": ids, "event_at": "2024-01-01"})
    found = on_spark(cluster, Input("churn_events", saved(events, tmp_path / "events.parquet")))

    assert found["customer_id"].to_pylist()[:3] == [None, "007", "12"]


def test_a_folder_never_overrides_a_column_and_deleted_rows_are_blank(cluster, tmp_path):
    rows = pd.DataFrame({"customer_id": [1, 2], "plan": "pro", "dbt_is_deleted": ["False", "True"]})
    saved(rows, tmp_path / "plan=all/region=a%2Fb+c/a.parquet")
    found = on_spark(cluster, Input("churn_customers", f"{tmp_path}/*/*/*.parquet"))

    assert found.to_pydict() == {
        "customer_id": ["1", "2"],
        "plan": ["pro", None],
        "region": ["a/b+c", None],
    }


def test_rows_without_ids_are_numbered_as_on_duckdb(cluster, tmp_path):
    for name, ages in {"b": [9, 7, None, 8], "a": [5, 1]}.items():
        saved(
            pd.DataFrame({"churned": True, "the.age": ages}, dtype=float),
            tmp_path / f"{name}.parquet",
        )
    cluster.session.read.parquet(f"{tmp_path}/*.parquet").createOrReplaceTempView("ages")

    def ages(path, relation):
        input = Input("churn_table", path)
        rows = reading.read_on_spark(cluster.session, input, relation).toArrow()
        assert rows.schema.field("churn_row_number").type == pa.int64()
        return rows.sort_by("churn_row_number")["the.age"].to_pylist()

    assert ages(f"{tmp_path}/*.parquet", None) == [5, 1, 9, 7, None, 8]
    assert ages(None, "ages") == [1, 5, 7, 8, 9, None]


def test_json_and_a_missing_file_are_refused(cluster, tmp_path):
    with pytest.raises(ChurnError, match="is JSON, but on Spark an input is Parquet or a table"):
        on_spark(cluster, Input("churn_events", "events.jsonl"))
    with pytest.raises(ChurnError, match=r"cannot read .*absent\.parquet"):
        on_spark(cluster, Input("churn_table", str(tmp_path / "absent.parquet")))


def test_a_csv_file_is_refused_while_parsing(cluster, tmp_path):
    build = cluster.dbt(tmp_path, "refused", {"churn_events": "events.csv"}, "parse")

    assert not build.succeeded
    assert "on Spark an input is Parquet or a table" in build.log


def test_a_table_in_the_catalog_is_read_and_its_faults_are_named(cluster, tmp_path):
    cluster.session.sql(
        "create view default.orders as "
        "select 'a' as customer_id, date '2024-01-01' as event_at, double('inf') as amount"
    )
    settings = {"churn_events": "default.orders"}
    build = cluster.dbt(tmp_path, "named", settings, "run", "--select", "+base_churn__events")

    assert build.failed == {"base_churn__events"}
    assert "column 'amount' holds 'inf' in default.orders" in build.log
    assert "Traceback" not in build.log
