"""Moving rows between the warehouse and Python."""

import gc

import duckdb
import pyarrow as pa

from churn_ml.steps.engine import mapped


def test_a_column_that_is_passed_on_does_not_hold_its_batch():
    """Arrow counts only memory of its own, and not what DuckDB has lent it."""
    with duckdb.connect() as connection:
        rows = connection.sql("select repeat('x', 100) as id, n from range(10000) as t (n)")
        gc.collect()
        before = pa.total_allocated_bytes()
        ids = mapped(rows, "true", lambda batch: [batch[["id"]]], pa.schema({"id": pa.string()}))

    assert ids["id"].to_pylist() == ["x" * 100] * 10_000
    assert pa.total_allocated_bytes() - before >= ids.nbytes
