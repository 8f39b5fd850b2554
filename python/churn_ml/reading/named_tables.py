"""Puts the named tables of one input beneath each other."""

from collections.abc import Mapping, Sequence
from functools import reduce

from duckdb import DuckDBPyRelation

from churn_ml.errors import ChurnError
from churn_ml.reading.inputs import EVENT_TABLE, ROLE_KINDS
from churn_ml.reading.sql import identifier


def refuse_shared_names(columns_by_table: Mapping[str, Sequence[str]]) -> None:
    """Measures and dimensions are named <table>_<column>, which two tables could spell alike."""
    owners: dict[str, str] = {}
    for table, names in columns_by_table.items():
        for name in sorted(set(names) - {*ROLE_KINDS, EVENT_TABLE}):
            if (owner := owners.setdefault(name.casefold(), table)) != table:
                raise ChurnError(
                    f"churn_events: the tables {owner} and {table} each have a column that would "
                    f"be called {name}. Rename one of the tables."
                )


def united(tables: Sequence[DuckDBPyRelation]) -> DuckDBPyRelation:
    """Every table's rows and columns. A column is null in the rows of a table that lacks it."""
    types = {name: type for it in tables for name, type in zip(it.columns, it.types, strict=True)}

    def padded(table: DuckDBPyRelation) -> DuckDBPyRelation:
        values = (
            f"cast({identifier(name) if name in table.columns else 'null'} as {type})"
            f" as {identifier(name)}"
            for name, type in types.items()
        )
        return table.project(", ".join(values))

    return reduce(lambda rows, more: rows.union(more), map(padded, tables))
