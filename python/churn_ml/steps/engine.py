"""Moves rows between the warehouse and Python. Steps know the engine only through this module.

The Spark half is in `churn_ml.spark`, which is imported only once a Spark object turns up.
"""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.reading.sql import identifier

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

    from churn_ml.publishing.database import Mart
    from churn_ml.reading import Input

type Relation = DuckDBPyRelation | DataFrame
type Session = DuckDBPyConnection | SparkSession
type Rows = pa.Table | DataFrame
"""What a Python model returns."""

# Several steps run at once, and each holds a few copies of its batch.
BATCH_CELLS = 1_500_000


def records(relation: Relation, where: str = "true") -> list[dict[str, Any]]:
    return list(_collected(relation, where, []).to_pylist())


def json_column(settings: Relation, name: str) -> dict[str, Any]:
    return dict(json.loads(records(settings)[0][name]))


def only(relation: Relation, names: Container[str]) -> Relation:
    if isinstance(relation, DuckDBPyRelation):
        return relation.project(", ".join(identifier(it) for it in relation.columns if it in names))
    return relation.drop(*(name for name in relation.columns if name not in names))


def ordered_rows(model_rows: Relation, where: str, most: int | None = None) -> pd.DataFrame:
    """Examples in an order that owes nothing to the input's, so that seeded fits repeat."""
    return _to_pandas(_collected(model_rows, where, ["sort_key", "split", "churned"], most))


def mapped(
    relation: Relation,
    where: str,
    transform: Callable[[pd.DataFrame], Iterable[pd.DataFrame]],
    schema: pa.Schema,
) -> Rows:
    """Transforms rows batch by batch. That runs on Spark's executors, so it can use no relation."""

    def each(batch: pa.RecordBatch) -> pa.Table:
        return table(transform(_to_pandas(batch)), schema)

    rows = relation.filter(where)
    if isinstance(rows, DuckDBPyRelation):
        batches = rows.to_arrow_reader(BATCH_CELLS // len(rows.columns))
        # A column that is passed on would keep its whole batch in memory, unless it is copied.
        memory = pa.default_cpu_memory_manager()
        parts = (part.copy_to(memory) for batch in batches for part in each(batch).to_batches())
        return pa.Table.from_batches(parts, schema)
    from churn_ml.spark.frames import transformed

    return transformed(rows, each, schema)


def stacked(beside: Relation, parts: Iterable[Rows], schema: pa.Schema) -> Rows:
    """The rows of all parts, on the engine that holds `beside`."""
    if isinstance(beside, DuckDBPyRelation):
        return pa.concat_tables([schema.empty_table(), *parts])
    from churn_ml.spark import frames

    return frames.stacked(beside.sparkSession, parts, schema)


def arrow_batches(relation: Relation, order: str) -> Iterator[pa.RecordBatch]:
    """Streams rows with their types intact. Run no other query meanwhile."""
    if isinstance(relation, DuckDBPyRelation):
        yield from relation.order(order).to_arrow_reader(BATCH_CELLS // len(relation.columns))
    else:
        from churn_ml.spark.frames import streamed

        yield from streamed(relation.orderBy(order))


def table(frames: Iterable[pd.DataFrame], schema: pa.Schema) -> pa.Table:
    """With the schema given, since an empty or all-null column would otherwise change type."""
    parts = [pa.Table.from_pandas(part, schema, preserve_index=False) for part in frames]
    return pa.concat_tables([schema.empty_table(), *parts])


def typed_input(session: Session, input: Input, relation: str | None) -> Relation:
    """The input's roles and other columns, from `relation` if one is named."""
    if not _is_spark(session):
        from churn_ml.reading import read_input

        source = session.sql(f"from {relation}") if relation else input.source
        return read_input(session, replace(input, source=source))
    from churn_ml.spark.reading import read_on_spark

    return read_on_spark(session, input, relation)


def union_by_name(tables: list[Any]) -> Relation:
    """The rows of relations on one engine, with nulls for the columns that some of them lack."""
    if isinstance(tables[0], DuckDBPyRelation):
        from churn_ml.reading.named_tables import united

        return united(tables)
    from churn_ml.spark.frames import united_frames

    return united_frames(tables)


@contextmanager
def publishing(
    session: Session, marts: list[Mart]
) -> Iterator[tuple[DuckDBPyConnection, list[Mart]]]:
    """The marts as DuckDB can read them. On success, Spark's catalog moves to this run."""
    if not _is_spark(session):
        yield session.cursor(), marts
    else:
        from churn_ml.spark.publishing import publishing_to_catalog

        with publishing_to_catalog(session, marts) as readable:
            yield readable


def _is_spark(session: Session) -> bool:
    """By its module, since dbt wraps DuckDB's connection."""
    return type(session).__module__.startswith("pyspark")


def _collected(
    relation: Relation, where: str, order: list[str], most: int | None = None
) -> pa.Table:
    rows = relation.filter(where)
    if isinstance(rows, DuckDBPyRelation):
        rows = rows.order(", ".join(order)) if order else rows
        return (rows.limit(most) if most else rows).to_arrow_table()
    from churn_ml.spark.frames import collected

    return collected(rows, order, most)


def _to_pandas(rows: pa.Table | pa.RecordBatch) -> pd.DataFrame:
    converted: pd.DataFrame = rows.to_pandas(date_as_object=False)
    return converted
