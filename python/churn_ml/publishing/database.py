"""Copies the marts into a database file of their own."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from duckdb import DuckDBPyConnection

# BI drivers embed DuckDB 1.x, which refuses the current storage format.
STORAGE_VERSION = "v1.0.0"
AT_ONCE = 3


@dataclass(frozen=True)
class Mart:
    name: str
    relation: str
    description: str
    row_order: str
    columns: dict[str, str]


def write_database(warehouse: DuckDBPyConnection, marts: Sequence[Mart], path: Path) -> None:
    warehouse.execute(
        f"attach {literal(str(path))} as churn_published (storage_version '{STORAGE_VERSION}')"
    )
    try:
        # DuckDB compresses a small table on one thread.
        with ThreadPoolExecutor(AT_ONCE) as writers:
            list(writers.map(partial(_copy, warehouse), marts))
    finally:
        warehouse.execute("detach churn_published")


def _copy(warehouse: DuckDBPyConnection, mart: Mart) -> None:
    target = f"churn_published.main.{mart.name}"
    statements = [
        f"create table {target} as from {mart.relation} order by {mart.row_order}",
        f"comment on table {target} is {literal(mart.description)}",
        *(
            f'comment on column {target}."{name}" is {literal(description)}'
            for name, description in mart.columns.items()
        ),
    ]
    with warehouse.cursor() as cursor:
        cursor.execute("; ".join(["begin", *statements, "commit"]))


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
