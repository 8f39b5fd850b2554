"""Streams the chosen columns of a table or view in the user's database into a temporary table."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.database import connected
from churn_ml.reading.columns import choose_columns
from churn_ml.reading.inputs import Input, Kind
from churn_ml.reading.sql import as_text, stored
from churn_ml.reading.table import Table


def read_database(session: DuckDBPyConnection, input: Input, name: str) -> Table:
    with connected() as database, database.explained(f"read {name} for {input.name}"):
        parts = database.parts_of(name)
        if len(parts) not in (2, 3):
            raise input.error(
                f"{name!r} is not the name of a table. Write database('schema.table'), with double "
                "quotes around a part that holds a dot or must keep its case."
            )
        columns = database.source_columns(parts)
        choices = choose_columns(input, [column for column, _ in columns], name)
        values = []
        for n, choice in enumerate(choices):
            column, type = columns[choice.position]
            is_text = choice.kind in (Kind.ID, Kind.TEXT)
            values.append(f"{database.readable(database.quoted(column), type, is_text)} as c{n}")
        query = f"select {', '.join(values)} from {database.quoted(*parts)}"
        with closing(database.batches(query)) as batches:
            rows = _gathered(session, batches)
    return Table(session, input, choices, rows.project("*, 0 as file"), [name])


def _gathered(session: DuckDBPyConnection, batches: Iterator[pa.RecordBatch]) -> DuckDBPyRelation:
    """Stores each batch while the next is fetched, so at most two are held."""
    table = stored(session, _trimmed(session, next(batches)))
    with ThreadPoolExecutor(1) as fetcher:
        fetching = fetcher.submit(next, batches, None)
        while (batch := fetching.result()) is not None:
            fetching = fetcher.submit(next, batches, None)
            _trimmed(session, batch).insert_into(table.alias)
    return table


def _trimmed(session: DuckDBPyConnection, batch: pa.RecordBatch) -> DuckDBPyRelation:
    rows = session.from_arrow(batch)
    values = (
        f"{as_text(name, type) if type.id == 'varchar' else name} as {name.lower()}"
        for name, type in zip(rows.columns, rows.types, strict=True)
    )
    return rows.project(", ".join(values))
