"""Keeps rows in their files' order, and numbers those of a table without ids."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from duckdb import DuckDBPyConnection, DuckDBPyRelation, TransactionException

from churn_ml.reading.inputs import ROW_NUMBER, Input
from churn_ml.reading.sql import identifier, stored

SETTING = "preserve_insertion_order"


@contextmanager
def keeping_order(session: DuckDBPyConnection) -> Iterator[None]:
    """A host project may have switched order off. Its other connections never see this change."""

    def is_on() -> bool:
        return bool(session.sql(f"select current_setting('{SETTING}')").fetchall()[0][0])

    if is_on():
        yield
        return
    session.execute(f"set session {SETTING} = true")
    try:
        yield
    finally:
        # A failed statement may have aborted the transaction, and that failure is the one to show.
        with suppress(TransactionException):
            session.execute(f"reset session {SETTING}")
            if is_on():
                session.execute(f"set session {SETTING} = false")


def needs_row_numbers(input: Input, columns: Sequence[str]) -> bool:
    return input.var == "churn_table" and "customer_id" not in columns


def content_order(columns: Sequence[str]) -> list[str]:
    """The columns to sort by where rows have no order. The label only tells equal rows apart."""
    return sorted(columns, key=lambda name: (name == "churned", name))


def with_row_numbers(
    session: DuckDBPyConnection, rows: DuckDBPyRelation, *, is_ordered: bool
) -> DuckDBPyRelation:
    """Stores the rows, since the caller reads them under its own setting."""
    keys = ", ".join(f"{identifier(name)} asc nulls last" for name in content_order(rows.columns))
    order = "" if is_ordered else f"order by {keys}"
    return stored(session, rows.project(f"*, row_number() over ({order}) as {ROW_NUMBER}"))
