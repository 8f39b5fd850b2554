"""What is the same on every database. Names and text enter SQL only through the quoting here."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from itertools import groupby
from typing import Any, ClassVar

import pyarrow as pa
from adbc_driver_manager import Error

from churn_ml.database.address import VARIABLE, Address
from churn_ml.database.tables import TYPES, Change, FoundColumn, FoundTable, Table
from churn_ml.errors import ChurnError

NAME_PART = r'"(?:[^"]|"")+"|[^."]+'
DRIVER_PREFIXES = (
    r"^[A-Z_]+: |\[libpq\] |Failed to \w+ query: |Execution error \[\w+\]: |(ERROR|FATAL):  "
)

# What a driver's message may say, and what to do about it. The first that matches is given.
REMEDIES = {
    "authenticat|password|pg_hba|log ?in|credentials": f"Check the login in ${VARIABLE}.",
    "failed to connect|invalid uri": f"Check ${VARIABLE}, and that the server is up.",
    "permission denied|must be owner|insufficient privileges|access denied": (
        "Grant the privilege: docs/database.md lists those that churn needs."
    ),
    "does not exist|not found": "Check the name, and that churn's user may see it.",
    "lock timeout": "End the long transaction that holds the table, and run the build again.",
    "connection|closed|eof|cut short": (
        "The connection was lost. Nothing is left half written: run the build again."
    ),
    "": "Put that right, and run the build again.",
}


class Connection(ABC):
    type_names: ClassVar[list[str]]
    """For each of `TYPES`, as both `create table` and the catalog spell it."""
    needed_tables: ClassVar[list[Table]] = []
    """What `apply` needs in the schema."""
    failures: ClassVar[tuple[type[Exception], ...]] = (Error, OSError, pa.ArrowException)

    def __init__(self, address: Address) -> None:
        self.address = address
        with self.explained(f"connect to the database at ${VARIABLE}"):
            self.driver = self._open()

    def close(self) -> None:
        self.driver.close()

    @contextmanager
    def explained(self, action: str) -> Iterator[None]:
        """Turns a driver's failure into its cause and a remedy, without the password."""
        try:
            yield
        except self.failures as error:
            cause = _cause(self.address.redacted(str(error)))
            remedy = next(text for sign, text in REMEDIES.items() if re.search(sign, cause, re.I))
            raise ChurnError(f"Cannot {action}: {cause}. {remedy}") from None

    def execute(self, statement: str) -> None:
        with closing(self.driver.cursor()) as cursor:
            cursor.executescript(statement)

    def batches(self, query: str) -> Generator[pa.RecordBatch]:
        """Streams the result. There is at least one batch, so its types are known."""
        with closing(self.driver.cursor()) as cursor:
            cursor.execute(query)
            reader, received = cursor.fetch_record_batch(), 0
            for batch in reader:
                received += len(batch)
                yield batch
            # BigQuery's driver can end a broken stream without an error.
            if received < cursor.rowcount:
                raise OSError(f"the result was cut short at {received:,} rows")
            if not received:
                yield pa.RecordBatch.from_pylist([], reader.schema)

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        columns = (batch.columns for batch in self.batches(query))
        return [
            row for part in columns for row in zip(*(it.to_pylist() for it in part), strict=True)
        ]

    def folded(self, name: str) -> str:
        """The name that the database takes an unquoted one for."""
        return name

    def quoted(self, *parts: str) -> str:
        return ".".join('"' + part.replace('"', '""') + '"' for part in parts)

    def literal(self, text: str) -> str:
        return "'" + re.sub(r"[\\']", r"\\\g<0>", text).replace("\n", r"\n") + "'"

    def parts_of(self, name: str) -> list[str]:
        """As SQL reads a dotted name: a part in quotes keeps its case. Empty if malformed."""
        if not re.fullmatch(rf"({NAME_PART})(\.({NAME_PART}))*", name):
            return []
        return [
            part[1:-1].replace('""', '"') if part.startswith('"') else self.folded(part)
            for part in re.findall(NAME_PART, name)
        ]

    def own_table(self, schema: str, name: str) -> str:
        """Spelt so that readers need no quotes."""
        return self.quoted(schema, self.folded(name))

    def own_columns(self, names: Sequence[str]) -> str:
        return ", ".join(self.quoted(self.folded(name)) for name in names)

    def type_name(self, type: pa.DataType) -> str:
        return self.type_names[TYPES.index(type)]

    def column_definitions(self, schema: pa.Schema) -> str:
        return ", ".join(
            f"{self.own_columns([it.name])} {self.type_name(it.type)}" for it in schema
        )

    def tables_in(self, schema: str) -> dict[str, FoundTable]:
        """By their names in the catalog."""
        rows = sorted(self.rows(self._catalog_query(schema)), key=lambda row: row[0])
        return {
            name: FoundTable(
                comment or "",
                {column: FoundColumn(type, text or "") for *_, column, type, text in columns},
            )
            for (name, comment), columns in groupby(rows, lambda row: row[:2])
        }

    def exclusively(self, schema: str) -> AbstractContextManager[None]:
        """Where the database can: makes the block's DDL one step, and has other builds wait."""
        return nullcontext()

    def add_column(self, table: str, column: pa.Field) -> None:
        definition = self.column_definitions(pa.schema([column]))
        self.execute(f"alter table {table} add column if not exists {definition}")

    def describe(self, table: str, comment: str, columns: dict[str, str]) -> None:
        self.execute(f"comment on table {table} is {self.literal(comment)}")
        for name, text in columns.items():
            column = f"{table}.{self.own_columns([name])}"
            self.execute(f"comment on column {column} is {self.literal(text)}")

    def deletions(self, schema: str, change: Change) -> list[str]:
        """Not `truncate`, which would show a reader's open snapshot an empty table."""
        return [f"delete from {self.own_table(schema, name)} where true" for name in change.emptied]

    @abstractmethod
    def _open(self) -> Any:
        """The driver's DB-API connection, in autocommit mode."""

    @abstractmethod
    def source_columns(self, parts: list[str]) -> list[tuple[str, str]]:
        """The name and type of each column of a user's table or view."""

    @abstractmethod
    def readable(self, column: str, type: str, is_text: bool) -> str:
        """SQL that brings a column over intact. If `is_text`, every digit of a number matters."""

    @abstractmethod
    def has_schema(self, schema: str) -> bool: ...

    @abstractmethod
    def _catalog_query(self, schema: str) -> str:
        """Gives table name, table comment, column name, column type and column comment."""

    @abstractmethod
    def create_table(self, name: str, table: Table, comment: str) -> None:
        """With its comment, in one step. Fails if the name is taken."""

    @abstractmethod
    def apply(self, schema: str, plan: Callable[[], Change]) -> None:
        """All of the change or nothing. No other build commits between its planning and it."""


def _cause(message: str) -> str:
    """Less the driver's own prefixes, and its copy of the query."""
    message = re.split(r"\n(?:LINE \d+:|\s*Query was)|\. SQLSTATE:", message)[0]
    message = re.sub(DRIVER_PREFIXES, "", message)
    return " ".join(message.split()).rstrip(".?")
