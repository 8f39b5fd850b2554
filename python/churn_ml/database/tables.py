"""Descriptions of tables and of changes to them, which hold for any database."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import pyarrow as pa

# Every column that churn writes has one of these types. Each database names them in this order.
TYPES = [
    pa.string(),
    pa.float64(),
    pa.int64(),
    pa.int32(),
    pa.bool_(),
    pa.date32(),
    pa.timestamp("us"),
    pa.binary(),
]


@dataclass(frozen=True)
class Table:
    """A table as churn wants it."""

    name: str
    schema: pa.Schema
    description: str
    column_descriptions: Mapping[str, str] = field(default_factory=dict)
    is_mart: bool = False


@dataclass(frozen=True)
class FoundColumn:
    type: str
    comment: str


@dataclass(frozen=True)
class FoundTable:
    """A table or view as the database's catalog has it."""

    comment: str
    columns: dict[str, FoundColumn]


@dataclass(frozen=True)
class Addition:
    table: Table
    rows: Callable[[], Iterable[pa.RecordBatch]]
    """Called when its turn comes, since a DuckDB connection streams one result at a time."""


@dataclass
class Counted:
    """Rows, and how many of them have gone by."""

    rows: Callable[[], Iterable[pa.RecordBatch]]
    count: int = 0

    def __call__(self) -> Iterator[pa.RecordBatch]:
        self.count = 0
        for batch in self.rows():
            self.count += len(batch)
            yield batch


@dataclass(frozen=True)
class Change:
    """One transaction. It empties tables, then adds rows."""

    emptied: list[str]
    additions: list[Addition]

    def __add__(self, other: Change) -> Change:
        return Change(self.emptied + other.emptied, self.additions + other.additions)
