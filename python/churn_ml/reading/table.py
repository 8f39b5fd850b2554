"""The chosen columns of an input, before they are typed, and how to point at a bad value."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

from churn_ml.reading.columns import Choice, choose_columns
from churn_ml.reading.inputs import Input
from churn_ml.reading.sql import as_text, matches

MAX_TEXT_SHOWN = 80


def chosen_values(relation: DuckDBPyRelation, choices: list[Choice]) -> str:
    """SQL for the columns `c<n>` of a table, from a relation whose columns have types."""
    types, selected = relation.types, []
    for n, choice in enumerate(choices):
        value, type = f"#{choice.position + 1}", types[choice.position]
        selected.append(f"{as_text(value, type) if type.id == 'varchar' else value} as c{n}")
    return ", ".join(selected)


@dataclass(frozen=True)
class Table:
    session: DuckDBPyConnection
    input: Input
    choices: list[Choice]
    rows: DuckDBPyRelation
    """Column `c<n>` holds the nth choice, and `file` the row's place in `origins`, in their order.

    Text is trimmed, and null where it was blank.
    """
    origins: list[str]
    place: Callable[[int, int], str] | None = None
    """Says where the user finds a file's nth row, counting from 0, if that is not row n + 1."""
    hints_decimal_comma: bool = False
    is_sample: bool = False
    """Whether the rows only stand for others, to which the conversions will be applied."""

    @classmethod
    def from_relation(
        cls, session: DuckDBPyConnection, input: Input, relation: DuckDBPyRelation, origin: str
    ) -> Self:
        choices = choose_columns(input, relation.columns, origin)
        rows = relation.project(f"{chosen_values(relation, choices)}, 0 as file")
        return cls(session, input, choices, rows, [origin])

    @cached_property
    def columns(self) -> list[Column]:
        typed = zip(self.choices, self.rows.types[:-1], strict=True)
        return [Column(self, choice, f"c{n}", type) for n, (choice, type) in enumerate(typed)]

    @cached_property
    def row_counts(self) -> dict[int, int]:
        return dict(self.rows.aggregate("file, count(*)", "file").fetchall())

    def locate(self, n: int) -> str:
        """Says where the user finds the nth of `rows`, counting from 0."""
        for file in sorted(self.row_counts):
            if n < self.row_counts[file]:
                break
            n -= self.row_counts[file]
        return self.place(file, n) if self.place else f"row {n + 1} of {self.origins[file]}"

    def columns_like(self, pattern: str, missing: str) -> list[Column]:
        """The text columns whose values all match the pattern or are missing."""
        texts = [column for column in self.columns if column.type.id == "varchar"]
        counts = self.count_by(texts, matches("text", f"{pattern}|{missing}"))
        return [column for column, fit in zip(texts, counts, strict=True) if fit.keys() == {True}]

    def count_by(self, columns: list[Column], key: str, like: str = "text") -> list[Counter[Any]]:
        """For each column, how many of its values give each key. The key is SQL over `text`.

        It is worked out once for each distinct `like`: SQL for a text that gives the same key.
        """
        counts: list[Counter[Any]] = [Counter() for _ in columns]
        if columns:
            # Stacking the columns compiles the key's patterns once, however wide the table is.
            texts = ", ".join(column.text for column in columns)
            stacked = self.rows.project(
                f"unnest(range({len(columns)})) as n, unnest([{texts}]) as text"
            )
            alike = stacked.filter("text is not null").project(f"n, {like} as text")
            distinct = alike.aggregate("n, text, count(*) as times", "n, text")
            keys = distinct.project(f"n, {key} as key, times")
            for n, value, count in keys.aggregate("n, key, sum(times)", "n, key").fetchall():
                counts[n][value] = count
        return counts


@dataclass(frozen=True)
class Column:
    table: Table
    choice: Choice
    value: str
    """SQL for the value as it is stored."""
    type: DuckDBPyType

    @property
    def input(self) -> Input:
        return self.table.input

    @property
    def name(self) -> str:
        return self.choice.source_name or self.choice.output_name

    @property
    def text(self) -> str:
        """SQL for the value as text."""
        return self.value if self.type.id == "varchar" else as_text(self.value, self.type)

    @cached_property
    def rows(self) -> DuckDBPyRelation:
        return self.table.rows.project(self.value)

    def aggregate(self, *expressions: str) -> tuple[Any, ...]:
        return self.rows.aggregate(", ".join(expressions)).fetchall()[0]

    def has(self, condition: str) -> bool:
        return bool(self._first(self.rows, condition).project("1").fetchall())

    def is_all(self, condition: str) -> bool:
        """Whether there are values, and all of them meet the condition."""
        return not self.has(f"({condition}) is not true") and self.has("true")

    def describe_first(self, condition: str) -> str:
        """Name the column, row and text of the first value that meets the condition."""
        numbered = self.rows.project(f"{self.value}, row_number() over () - 1 as n")
        [(n, text)] = self._first(numbered, condition).project(f"n, {self.text}").fetchall()
        return f"column {self.name!r} holds {text[:MAX_TEXT_SHOWN]!r} in {self.table.locate(n)}"

    def refuse(self, condition: str, problem: str) -> None:
        """Raise if any value meets the condition."""
        if self.has(condition):
            raise self.input.error(f"{self.describe_first(condition)}, {problem}")

    def _first(self, rows: DuckDBPyRelation, condition: str) -> DuckDBPyRelation:
        return rows.filter(f"{self.value} is not null and ({condition})").limit(1)
