"""Gives each column of a table its type and output name."""

from collections.abc import Callable

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.reading.inference import read_inferred
from churn_ml.reading.inputs import ROLE_KINDS, Input, Kind
from churn_ml.reading.numbers import read_number
from churn_ml.reading.sql import identifier
from churn_ml.reading.table import Column, Table
from churn_ml.reading.times import read_time
from churn_ml.reading.words import read_id, read_label, read_split, read_text

# A reader checks every value of a column, then returns the SQL that converts it.
READERS: dict[Kind, Callable[[Column], str]] = {
    Kind.ID: read_id,
    Kind.TIME: read_time,
    Kind.NUMBER: read_number,
    Kind.TEXT: read_text,
    Kind.LABEL: read_label,
    Kind.SPLIT: read_split,
}
SQL_TYPES = {Kind.TIME: "timestamp", Kind.NUMBER: "double", Kind.LABEL: "boolean"}


def convert(table: Table) -> DuckDBPyRelation:
    selected = (f"{value} as {identifier(name)}" for name, value in conversions(table).items())
    return table.rows.project(", ".join(selected))


def conversions(table: Table) -> dict[str, str]:
    """The SQL for each output column, by its name."""
    return {
        column.choice.output_name: READERS[column.choice.kind](column)
        for column in table.columns
        if column.choice.kind in READERS
    } | read_inferred(table)


def empty_relation(session: DuckDBPyConnection, input: Input) -> DuckDBPyRelation:
    selected = (
        f"cast(null as {SQL_TYPES.get(ROLE_KINDS[role], 'varchar')}) as {role}"
        for role in input.roles.required
    )
    return session.sql(f"select {', '.join(selected)} limit 0")
