"""Moving rows between the warehouse and Python."""

import duckdb
import pyarrow as pa

from churn_ml.steps.engine import mapped


def test_a_column_that_is_passed_on_does_not_hold_its_batch():
    seen = []

    def ids_alone(rows):
        seen.append(pa.array(rows["id"]).buffers()[-1])
        yield rows[["id"]]

    with duckdb.connect() as connection:
        rows = connection.sql("select 'customer ' || n as id, n from range(1000) as t (n)")
        ids = mapped(rows, "true", ids_alone, pa.schema({"id": pa.string()}))["id"]

    assert ids.to_pylist() == [f"customer {number}" for number in range(1000)]
    assert ids.chunk(0).buffers()[-1].address != seen[0].address
