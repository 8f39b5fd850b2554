"""Reads an input on Spark by the very rules that `churn_ml.reading` has for DuckDB.

The driver shows those rules a bounded sample of each column's distinct texts, and gets back the SQL
that converts the column. The executors run that SQL on every row, in DuckDB, and refuse any value
that it cannot read.
"""

import re
from dataclasses import dataclass, replace
from functools import cache

import duckdb
import pyarrow as pa
from pyspark.sql import Column as SparkColumn
from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as sql

from churn_ml.reading import Input, read_input
from churn_ml.reading.columns import Choice, choose_columns
from churn_ml.reading.convert import conversions, select_list
from churn_ml.reading.id_checks import is_rounded
from churn_ml.reading.inference import FAILED_SUM
from churn_ml.reading.inputs import ROW_NUMBER, Kind
from churn_ml.reading.numbers import is_absurd
from churn_ml.reading.order import content_order, needs_row_numbers
from churn_ml.reading.settings import check_settings
from churn_ml.reading.sql import as_text, matches
from churn_ml.reading.table import MAX_TEXT_SHOWN, Column, Table
from churn_ml.reading.times import MISSING
from churn_ml.spark.frames import arrow_schema, as_frame, numbered, transformed
from churn_ml.spark.parquet import open_parquet

SAMPLED_TEXTS = 50_000
SAMPLED_CELLS = 2_000_000

NUMBER_TYPES = r"(tiny|small|big)?int|float|double|decimal.*"
TIME_TYPES = r"date|timestamp.*"
SETTLING_TYPES = {
    Kind.ID: ".*",
    Kind.TEXT: ".*",
    Kind.NUMBER: NUMBER_TYPES,
    Kind.TIME: TIME_TYPES,
    Kind.INFERRED: f"{NUMBER_TYPES}|{TIME_TYPES}",
}


def read_on_spark(session: SparkSession, input: Input, relation: str | None) -> DataFrame:
    with duckdb.connect() as rules:
        if not relation and input.source is None:
            return as_frame(session, read_input(rules, input).to_arrow_table())
        check_settings(rules, input)
        origin = relation or str(input.source)
        source = session.table(relation) if relation else open_parquet(session, input, origin)
        # Files end with a column that holds each row's place.
        names = source.columns if relation else source.columns[:-1]
        choices = choose_columns(input, names, origin)
        is_numbered = needs_row_numbers(input, [it.output_name for it in choices])
        rows = _chosen(source, choices, with_row_numbers=is_numbered and not relation)
        conversion = _plan(rules, _sample(rows, choices), input, choices, origin)
        schema = conversion.apply(arrow_schema(rows).empty_table()).schema
    converted = transformed(rows, conversion.apply, schema)
    return _numbered_by_content(converted) if is_numbered and relation else converted


def _row_number(*order: SparkColumn) -> SparkColumn:
    return sql.row_number().over(Window.orderBy(*order)).cast("bigint").alias(ROW_NUMBER)


def _numbered_by_content(rows: DataFrame) -> DataFrame:
    names, plain = rows.columns, numbered(rows)
    keys = (plain[names.index(name)].asc_nulls_last() for name in content_order(names))
    return plain.select("*", _row_number(*keys)).toDF(*names, ROW_NUMBER)


@dataclass(frozen=True)
class _Conversion:
    input: Input
    origin: str
    cleaned: str
    converted: str
    misreadings: dict[str, str]
    """By source column: SQL for the text of a value that would be misread, and otherwise null."""

    def apply(self, batch: pa.RecordBatch | pa.Table) -> pa.Table:
        with _executor_database().cursor() as session:
            rows = session.from_arrow(batch).project(self.cleaned)
            if self.misreadings:
                firsts = ", ".join(f"min({text})" for text in self.misreadings.values())
                [found] = rows.aggregate(firsts).fetchall()
                for name, text in zip(self.misreadings, found, strict=True):
                    if text is not None:
                        raise self.input.error(
                            f"column {name!r} holds {text[:MAX_TEXT_SHOWN]!r} in {self.origin}, "
                            "which is rounded, too large, or unlike its other values. "
                            "Correct or empty it."
                        )
            return rows.project(self.converted).to_arrow_table()


@cache
def _executor_database() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})


def _chosen(source: DataFrame, choices: list[Choice], *, with_row_numbers: bool) -> DataFrame:
    """Column `c<n>` holds the nth choice: as text, unless its type settles how it is read."""
    source = numbered(source)
    types = [type for _, type in source.dtypes]
    values = []
    for n, choice in enumerate(choices):
        value, type = source[choice.position], types[choice.position]
        if not re.fullmatch(SETTLING_TYPES.get(choice.kind, ""), type):
            # As a double, an epoch time would be written 1.7E9.
            is_epoch = choice.kind is Kind.TIME and type in ("float", "double")
            value = (value.cast("decimal(28, 6)") if is_epoch else value).cast("string")
        values.append(value.alias(f"c{n}"))
    if with_row_numbers:
        values.append(_row_number(source[len(types) - 1]))
    return source.select(*values)


def _sample(rows: DataFrame, choices: list[Choice]) -> pa.Table:
    """Distinct texts, column by column. A column of another type is settled by that type."""
    names = [
        name
        for (name, type), choice in zip(rows.dtypes, choices, strict=False)
        if type == "string" and choice.kind is not Kind.TEXT
    ]
    texts = _distinct_texts(rows, names) if names else {}
    length = max(map(len, texts.values()), default=0)
    schema = arrow_schema(rows)
    columns = {
        field.name: pa.array((texts.get(field.name, []) + [None] * length)[:length], field.type)
        for field in schema
    }
    return pa.table(columns)


def _distinct_texts(rows: DataFrame, names: list[str]) -> dict[str, list[str]]:
    """All of a column's texts, or where there are many, those whose hash falls in a range."""
    most = min(SAMPLED_TEXTS, SAMPLED_CELLS // len(names))
    cells = rows.unpivot([], names, "name", "text").dropna()
    counts = cells.groupBy("name").agg(sql.approx_count_distinct("text")).collect()
    if not counts:
        return {}
    one_in = sql.create_map(*(sql.lit(it) for name, n in counts for it in (name, 1 + n // most)))
    drawn = cells.filter(sql.pmod(sql.xxhash64("text"), one_in[sql.col("name")]) == 0)
    listed = drawn.distinct().toArrow().group_by("name").aggregate([("text", "list")])
    return {row["name"]: sorted(row["text_list"]) for row in listed.to_pylist()}


def _plan(
    rules: duckdb.DuckDBPyConnection,
    texts: pa.Table,
    input: Input,
    choices: list[Choice],
    origin: str,
) -> _Conversion:
    sample = rules.from_arrow(texts)
    cleaned = ", ".join(
        f"{as_text(name, type) if type.id == 'varchar' else name} as {name}"
        for name, type in zip(sample.columns, sample.types, strict=True)
    )
    chosen = ", ".join(sample.columns[: len(choices)])
    rows = sample.project(cleaned).project(f"{chosen}, 0 as file")
    table = Table(rules, input, choices, rows, [origin], lambda *_: origin, is_sample=True)
    values = conversions(table)
    misreadings = {
        column.choice.source_name: f"case when {condition} then {column.text} end"
        for column in table.columns
        if (value := values.get(column.choice.output_name))
        and (condition := _is_misread(column, value))
    }
    converted = ", ".join([select_list(values, input), *sample.columns[len(choices) :]])
    return _Conversion(replace(input, source=None), origin, cleaned, converted, misreadings)


def _is_misread(column: Column, value: str) -> str | None:
    """SQL for whether a value outside the sample breaks what the sample showed."""
    kind, text = column.choice.kind, column.text
    if kind is Kind.ID:
        return None if column.input.keeps_ids_as_written else is_rounded(column)
    if column.type.id != "varchar":
        return is_absurd(column, value) if kind is Kind.NUMBER else None
    if kind is Kind.TEXT or value == text:
        return None
    blank = f"{MISSING}|{FAILED_SUM}" if kind is Kind.INFERRED else MISSING
    is_unread = f"({value}) is null and not {matches(text, blank)}"
    if kind is Kind.NUMBER:
        return f"{is_unread} or {is_absurd(column, value)}"
    return is_unread
