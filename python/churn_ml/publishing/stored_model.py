"""Keeps the tables that scoring needs from training in the database, as Parquet cut into parts."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from churn_ml.database.schema import Schema
from churn_ml.database.tables import Addition, Change, Table
from churn_ml.errors import ChurnError
from churn_ml.reading.sql import identifier, literal

PARTS = Table(
    "churn_stored_model",
    pa.schema(
        {
            "table_name": pa.string(),
            "file_bytes": pa.int64(),
            "start_byte": pa.int64(),
            "content": pa.binary(),
        }
    ),
    "The last trained model, and the tables that go with it, for builds that only score.",
)
PART_BYTES = 4 * 2**20  # Well within the limit on a value in any database.
TYPES_KEY = "churn_types"


@dataclass(frozen=True)
class Training:
    relations: Mapping[str, str]
    """Where each table that scoring reads is in the warehouse, by the name of its model."""
    is_new: bool
    """Whether this build made them."""


def change(schema: Schema, warehouse: DuckDBPyConnection, training: Training) -> Change:
    """A build that only scores must not put back the model that another has just replaced."""
    if not training.is_new and any(map(len, list(schema.read(PARTS, ["table_name"])))):
        return Change([], [])
    return Change([PARTS.name], [Addition(PARTS, partial(_parts, warehouse, training.relations))])


def restore(
    schema: Schema, warehouse: DuckDBPyConnection, relations: Mapping[str, str]
) -> list[str]:
    """Replaces the warehouse's tables with the stored ones, all or none. Returns their names."""
    with TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"{n}.parquet") for n, name in enumerate(relations)}
        try:
            names = _download(schema, paths)
            for name in names:
                # A table cannot take a view's place.
                with suppress(duckdb.CatalogException):
                    warehouse.execute(f"drop view if exists {relations[name]}")
            warehouse.begin()
            for name in names:
                _read_file(warehouse, paths[name], relations[name])
            warehouse.commit()
        except (ValueError, duckdb.InvalidInputException) as error:
            raise ChurnError(
                f"The model in {schema.name}.{PARTS.name} is damaged: {error}. "
                "Retrain: run dbt build without a selector."
            ) from None
    return names


def _parts(warehouse: DuckDBPyConnection, relations: Mapping[str, str]) -> Iterator[pa.RecordBatch]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.parquet")
        for name, relation in relations.items():
            _write_file(warehouse, relation, path)
            size = path.stat().st_size
            with path.open("rb") as file:
                for start in range(0, size, PART_BYTES):
                    part = [[name], [size], [start], [file.read(PART_BYTES)]]
                    yield pa.record_batch(part, schema=PARTS.schema)


def _download(schema: Schema, paths: dict[str, Path]) -> list[str]:
    """In one query, so that all parts are of one model."""
    missing_bytes: dict[str, int] = {}
    with schema.explained("read the stored model"):
        for batch in schema.read(PARTS, PARTS.schema.names) if schema.has(PARTS) else []:
            for part in batch.to_pylist():
                if (name := part["table_name"]) in paths:
                    with paths[name].open("r+b" if name in missing_bytes else "wb") as file:
                        file.seek(part["start_byte"])
                        written = file.write(part["content"])
                    missing_bytes[name] = missing_bytes.get(name, part["file_bytes"]) - written
    if incomplete := [name for name, count in missing_bytes.items() if count]:
        raise ValueError(f"parts of {incomplete[0]} are missing")
    return list(missing_bytes)


def _write_file(warehouse: DuckDBPyConnection, relation: str, path: Path) -> None:
    rows = warehouse.sql(f"from {relation}")
    types = dict(zip(rows.columns, map(str, rows.types), strict=True))
    # Parquet has no 128-bit integer, and DuckDB would write a double in its place.
    wide = [name for name, type in types.items() if type.endswith("HUGEINT")]
    values = (
        f"{identifier(name)}{'::varchar' * (name in wide)} as {identifier(name)}" for name in types
    )
    warehouse.execute(f"""
        copy (select {", ".join(values)} from {relation}) to {literal(str(path))}
        (compression zstd, kv_metadata {{{TYPES_KEY}: {literal(json.dumps(types))}}})
    """)


def _read_file(warehouse: DuckDBPyConnection, path: Path, relation: str) -> None:
    file = literal(str(path))
    [(types,)] = warehouse.sql(
        f"select decode(value) from parquet_kv_metadata({file}) where key = '{TYPES_KEY}'"
    ).fetchall()
    values = (
        f"cast({identifier(name)} as {duckdb.sqltype(type)}) as {identifier(name)}"
        for name, type in json.loads(types).items()
    )
    warehouse.execute(
        f"create or replace table {relation} as select {', '.join(values)} from {file}"
    )
