"""The test that holds each mart to one row per key."""

import duckdb
import pytest


@pytest.mark.parametrize(
    ("rows", "failures"),
    [("('a', 1), ('a', 2), ('b', null)", 0), ("('a', 1), ('a', 1)", 1), ("(null, 1)", 1)],
    ids=["distinct", "repeated", "nameless"],
)
def test_a_key_is_distinct_and_begins_with_a_value(demo_build, rows, failures):
    (compiled,) = demo_build.folder.glob("target/compiled/**/key_of_churn_reasons.sql")
    mart = f"(values {rows}) as reasons (customer_id, reason_rank)"
    query = compiled.read_text().replace('"warehouse"."main"."churn_reasons"', mart)

    assert len(duckdb.sql(query).fetchall()) == failures
