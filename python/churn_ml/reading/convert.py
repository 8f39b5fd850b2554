"""Gives each column of a table its type and output name."""

from collections.abc import Callable

from churn_ml.reading.ids import read_id
from churn_ml.reading.inference import read_inferred
from churn_ml.reading.inputs import EVENT_TABLE, IS_DELETED, OTHER_CELLS, SEGMENT, Input, Kind
from churn_ml.reading.numbers import read_number
from churn_ml.reading.sql import identifier, literal
from churn_ml.reading.table import Column, Table
from churn_ml.reading.times import read_time
from churn_ml.reading.words import read_label, read_split, read_text

# A reader checks every value of a column, then returns the SQL that converts it.
READERS: dict[Kind, Callable[[Column], str]] = {
    Kind.ID: read_id,
    Kind.TIME: read_time,
    Kind.NUMBER: read_number,
    Kind.TEXT: read_text,
    Kind.LABEL: read_label,
    Kind.SPLIT: read_split,
}
KEPT_AFTER_DELETION = ("customer_id", "signed_up_at", "valid_from", "valid_to", SEGMENT)


def conversions(table: Table) -> dict[str, str]:
    """The SQL for each output column, by its name."""
    return {
        column.choice.output_name: READERS[column.choice.kind](column)
        for column in table.columns
        if column.choice.kind in READERS
    } | read_inferred(table)


def select_list(values: dict[str, str], input: Input) -> str:
    """SQL for the output's columns, given their `conversions`."""
    if input.var == "churn_customers" and IS_DELETED in values:
        # A snapshot repeats the last attributes on the row that marks their deletion.
        is_live = f"({values[IS_DELETED]}) is not true"
        values = {
            name: value if name in KEPT_AFTER_DELETION else f"case when {is_live} then {value} end"
            for name, value in values.items()
            if name != IS_DELETED
        }
    if input.roles.digests_other_columns:
        others = [value for name, value in values.items() if name not in input.roles.all]
        values = {name: value for name, value in values.items() if name in input.roles.all}
        if others:
            values[OTHER_CELLS] = f"hash({', '.join(others)})::varchar"
    if input.table:
        # A row without a type takes its table's name, by which settings can then refer to it.
        name = literal(input.table)
        type = f"coalesce({values.get('event_type', 'null')}, {name})"
        values = values | {"event_type": type, EVENT_TABLE: name}
    return ", ".join(f"{value} as {identifier(name)}" for name, value in values.items())
