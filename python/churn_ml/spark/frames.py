"""Moves rows between Spark and Arrow."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, DataFrameWriter, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

Transform = Callable[[pa.RecordBatch], pa.Table]


def as_frame(session: SparkSession, rows: Any) -> DataFrame:
    return rows if isinstance(rows, DataFrame) else session.createDataFrame(rows)


def writer(rows: DataFrame, clustered_by: str) -> DataFrameWriter:
    """In buckets of that column, if one is named: to group or join by it then needs no shuffle."""
    if not clustered_by:
        return rows.write
    buckets = int(str(rows.sparkSession.conf.get("spark.sql.shuffle.partitions")))
    one_task_each = rows.repartition(buckets, clustered_by)
    return one_task_each.write.bucketBy(buckets, clustered_by).sortBy(clustered_by)


def arrow_schema(rows: DataFrame) -> pa.Schema:
    return to_arrow_schema(rows.schema, timezone="UTC")


def collected(rows: DataFrame, order: list[str], most: int | None) -> pa.Table:
    if most:
        return rows.orderBy(*order).limit(most).toArrow()
    # A sort in Spark would compute the rows twice, once to find its ranges.
    table = rows.toArrow()
    return table.sort_by([(name, "ascending") for name in order]) if order else table


def transformed(rows: DataFrame, transform: Transform, schema: pa.Schema) -> DataFrame:
    """`transform` is pickled, with all that it refers to, and runs on the executors."""
    names = rows.columns

    def each(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            if batch.num_rows:
                yield from transform(batch.rename_columns(names)).to_batches()

    return numbered(rows).mapInArrow(each, from_arrow_schema(schema, prefer_timestamp_ntz=True))


def numbered(rows: DataFrame) -> DataFrame:
    """With plain column names. PySpark misreads one that holds a dot or a backtick."""
    return rows.toDF(*(f"f{n}" for n in range(len(rows.columns))))


def streamed(rows: DataFrame) -> Iterator[pa.RecordBatch]:
    """The driver holds one partition at a time."""

    def packed(batch: pa.RecordBatch) -> pa.Table:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, batch.schema) as writer:
            writer.write_batch(batch)
        return pa.table({"batch": [sink.getvalue().to_pybytes()]})

    for row in transformed(rows, packed, pa.schema({"batch": pa.binary()})).toLocalIterator():
        yield from pa.ipc.open_stream(row.batch)


def stacked(session: SparkSession, parts: Iterable[Any], schema: pa.Schema) -> DataFrame:
    """Each Arrow table moves to the executors before the next is read."""
    frames = (
        part if isinstance(part, DataFrame) else as_frame(session, part).localCheckpoint()
        for part in parts
    )
    return reduce(
        lambda rows, more: rows.union(more), frames, as_frame(session, schema.empty_table())
    )


def united_frames(tables: list[DataFrame]) -> DataFrame:
    """By column name, which is swapped for a plain one meanwhile."""
    names = list(dict.fromkeys(name for rows in tables for name in rows.columns))
    plain = (rows.toDF(*(f"f{names.index(name)}" for name in rows.columns)) for rows in tables)
    united = reduce(lambda rows, more: rows.unionByName(more, allowMissingColumns=True), plain)
    return united.toDF(*names)
