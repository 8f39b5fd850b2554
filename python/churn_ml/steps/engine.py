"""Moves rows between the warehouse and Python."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

Relation = DuckDBPyRelation
Session = DuckDBPyConnection

BATCH_ROWS = 200_000


def records(relation: Relation, where: str = "true") -> list[dict[str, Any]]:
    return list(relation.filter(where).to_arrow_table().to_pylist())


def frame(relation: Relation, where: str = "true") -> pd.DataFrame:
    return _to_pandas(relation.filter(where).to_arrow_table())


def ordered_rows(model_rows: Relation, where: str, most: int | None = None) -> pd.DataFrame:
    """Examples in an order that owes nothing to the input's, so that seeded fits repeat."""
    ordered = model_rows.filter(where).order("sort_key, split, churned")
    return _to_pandas((ordered.limit(most) if most else ordered).to_arrow_table())


def batches(relation: Relation, where: str = "true") -> Iterator[pd.DataFrame]:
    """Streams rows. Run no other query meanwhile: it would end the stream."""
    for batch in relation.filter(where).to_arrow_reader(BATCH_ROWS):
        yield _to_pandas(batch)


def arrow_batches(relation: Relation, order: str) -> Iterator[pa.RecordBatch]:
    """Streams rows with their types intact. Run no other query meanwhile."""
    yield from relation.order(order).to_arrow_reader(BATCH_ROWS)


def table(frames: Iterable[pd.DataFrame], schema: pa.Schema) -> pa.Table:
    """With the schema given, since an empty or all-null column would otherwise change type."""
    parts = [pa.Table.from_pandas(part, schema, preserve_index=False) for part in frames]
    return pa.concat_tables([schema.empty_table(), *parts])


def json_column(settings: Relation, name: str) -> dict[str, Any]:
    return dict(json.loads(records(settings)[0][name]))


def _to_pandas(rows: pa.Table | pa.RecordBatch) -> pd.DataFrame:
    converted: pd.DataFrame = rows.to_pandas(date_as_object=False)
    return converted
