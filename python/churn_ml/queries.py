"""Reads the published database, for both the exports and the report."""

from typing import Any

from duckdb import DuckDBPyConnection


def rows(marts: DuckDBPyConnection, query: str, *parameters: object) -> list[dict[str, Any]]:
    return list(marts.sql(query, params=parameters or None).to_arrow_table().to_pylist())
