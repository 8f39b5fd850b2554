"""Reads a user's file or dbt model into typed columns named after their roles.

`files` finds and opens files, `columns` matches their columns to roles, `table` gathers the rows,
and `convert` types each column. docs/files.md describes the behaviour.
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.reading.convert import convert, empty_relation
from churn_ml.reading.files import read_files
from churn_ml.reading.inputs import Input
from churn_ml.reading.settings import check_settings
from churn_ml.reading.table import Table

__all__ = ["Input", "read_input"]


def read_input(session: DuckDBPyConnection, input: Input) -> DuckDBPyRelation:
    """Return the input's roles, then its other columns, or raise `ChurnError`.

    The relation is lazy and may rest on temporary tables, so use it on `session` only.
    """
    check_settings(session, input)
    if input.source is None:
        return empty_relation(session, input)
    if isinstance(input.source, str):
        return convert(read_files(session, input, input.source))
    return convert(Table.from_relation(input, input.source, "the model"))
