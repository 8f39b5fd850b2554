"""An input's columns without any rows."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.reading.columns import choose_columns
from churn_ml.reading.inputs import EVENT_TABLE, LIST_ROLES, ROLE_KINDS, ROW_NUMBER, Input, Kind
from churn_ml.reading.order import needs_row_numbers
from churn_ml.reading.sql import identifier

SQL_TYPES = {Kind.TIME: "timestamp", Kind.NUMBER: "double", Kind.LABEL: "boolean"}


def unset_input(session: DuckDBPyConnection, input: Input) -> DuckDBPyRelation:
    """Only the required roles: models take an optional one as a sign that the user has it."""
    return _no_rows(session, {role: _type(ROLE_KINDS[role]) for role in input.roles.required})


def empty_input(session: DuckDBPyConnection, input: Input) -> DuckDBPyRelation:
    """Every role that is not switched off, and the listed columns. The source is never opened."""
    roles = (input.columns.get(role, role) for role in input.roles.all if role not in LIST_ROLES)
    names = [*roles, *(name for role in LIST_ROLES for name in input.columns.get(role) or [])]
    names += [it.source_name for it in input.text_copies]
    header = list(dict.fromkeys(str(name) for name in names if name is not None))
    types = {it.output_name: _type(it.kind) for it in choose_columns(input, header, "the settings")}
    if input.table:
        types |= {"event_type": "varchar", EVENT_TABLE: "varchar"}
    if needs_row_numbers(input, list(types)):
        types[ROW_NUMBER] = "bigint"
    return _no_rows(session, types)


def _type(kind: Kind) -> str:
    return SQL_TYPES.get(kind, "varchar")


def _no_rows(session: DuckDBPyConnection, types: dict[str, str]) -> DuckDBPyRelation:
    selected = (f"cast(null as {type}) as {identifier(name)}" for name, type in types.items())
    return session.sql(f"select {', '.join(selected)} limit 0")
