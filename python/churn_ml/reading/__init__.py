"""Reads a user's file, dbt model or database table into typed columns named after their roles.

`files` finds and opens files, `columns` matches their columns to roles, `table` gathers the rows,
and `convert` types each column. docs/files.md describes the behaviour.
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.reading.convert import conversions, select_list
from churn_ml.reading.copies import refuse_copied_files
from churn_ml.reading.database import read_database
from churn_ml.reading.empty import empty_input, unset_input
from churn_ml.reading.files import read_files
from churn_ml.reading.inputs import DatabaseTable, Input
from churn_ml.reading.order import keeping_order, needs_row_numbers, with_row_numbers
from churn_ml.reading.settings import check_settings
from churn_ml.reading.table import Table

__all__ = ["DatabaseTable", "Input", "empty_input", "read_input"]


def read_input(session: DuckDBPyConnection, input: Input) -> DuckDBPyRelation:
    """Return the input's roles, then its other columns, or raise `ChurnError`.

    The relation is lazy and may rest on temporary tables, so use it on `session` only.
    """
    check_settings(session, input)
    if input.source is None:
        return unset_input(session, input)
    with keeping_order(session):
        if isinstance(input.source, str):
            table = read_files(session, input, input.source)
        elif isinstance(input.source, DatabaseTable):
            table = read_database(session, input, input.source.name)
        else:
            table = Table.from_relation(session, input, input.source, "the model")
        values = conversions(table)
        refuse_copied_files(table, values)
        rows = table.rows.project(select_list(values, input))
        if needs_row_numbers(input, rows.columns):
            return with_row_numbers(session, rows, is_ordered=isinstance(input.source, str))
        return rows
