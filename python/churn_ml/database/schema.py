"""churn's own tables in `churn_database_schema`.

They are made once and never dropped, renamed or swapped, so views and grants on them last. A
table is ours if its comment ends with a mark that names it, as a copy's or a namesake's does not.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow as pa

from churn_ml.database import connected
from churn_ml.database.tables import Change, FoundTable, Table
from churn_ml.errors import ChurnError

if TYPE_CHECKING:
    from churn_ml.database.connection import Connection


@dataclass(frozen=True)
class Schema:
    connection: Connection
    name: str
    setting: str
    """The name as the user wrote it."""

    def sql_name(self, table: Table) -> str:
        return self.connection.own_table(self.name, table.name)

    def has(self, table: Table) -> bool:
        return self._ours(table, self._found()) is not None

    def columns_of(self, table: Table) -> list[str]:
        """Those of the table's columns that it has so far."""
        found = self._ours(table, self._found())
        held = found.columns if found else {}
        return [name for name in table.schema.names if self.connection.folded(name) in held]

    def marts(self) -> list[str]:
        """The names of all the marts that any build has published here."""
        return [
            name.lower()
            for name, found in self._found().items()
            if found.comment.endswith(_mark(name.lower(), is_mart=True))
        ]

    def read(
        self, table: Table, columns: Sequence[str], where: str = "true"
    ) -> Iterator[pa.RecordBatch]:
        types = pa.schema(map(table.schema.field, columns))
        selected = self.connection.own_columns(columns)
        query = f"select {selected} from {self.sql_name(table)} where {where}"
        for batch in self.connection.batches(query):
            yield batch.rename_columns(list(columns)).cast(types)

    def write(self, tables: Sequence[Table], plan: Callable[[], Change]) -> None:
        """In one transaction. What `plan` sees of the schema still holds when that commits."""
        self._prepare(tables)
        self.connection.apply(self.name, plan)

    def explained(self, action: str) -> AbstractContextManager[None]:
        return self.connection.explained(f"{action} in the schema {self.name}")

    def _prepare(self, tables: Sequence[Table]) -> None:
        """Makes what is missing, and brings columns and descriptions up to date. No row changes."""
        connection, tables = self.connection, [*tables, *self.connection.needed_tables]
        with connection.exclusively(self.name):
            if not connection.has_schema(self.name):
                connection.execute(f"create schema {connection.quoted(self.name)}")
            found = self._found()
            for table in [it for it in tables if self._ours(it, found) is None]:
                connection.create_table(self.sql_name(table), table, _comment(table))
        # Each in a step of its own: holding two tables at once could deadlock with a reader.
        found = self._found()
        for table in tables:
            self._update(table, found[connection.folded(table.name)])

    def _found(self) -> dict[str, FoundTable]:
        return self.connection.tables_in(self.name)

    def _ours(self, table: Table, tables: dict[str, FoundTable]) -> FoundTable | None:
        found, mark = (
            tables.get(self.connection.folded(table.name)),
            _mark(table.name, table.is_mart),
        )
        if found and not found.comment.endswith(mark):
            raise ChurnError(
                f"{self.name}.{table.name} was not made by churn, so churn will not touch it. "
                "Rename it, or set churn_database_schema to a schema of churn's own. If churn did "
                f"make it, put this back at the end of its comment: {mark}"
            )
        return found

    def _update(self, table: Table, found: FoundTable) -> None:
        connection, outdated = self.connection, {}
        for field in table.schema:
            column = found.columns.get(connection.folded(field.name))
            if column is None:
                connection.add_column(self.sql_name(table), field)
            elif column.type != (type := connection.type_name(field.type)):
                raise ChurnError(
                    f"{self.name}.{table.name}.{field.name} has the type {column.type}, and churn "
                    f"writes {type}. Alter the column to that type, and run the build again."
                )
            description = table.column_descriptions.get(field.name, "")
            if description and (column is None or column.comment != description):
                outdated[field.name] = description
        if outdated or found.comment != _comment(table):
            connection.describe(self.sql_name(table), _comment(table), outdated)


@contextmanager
def opened(name: str) -> Iterator[Schema]:
    with connected() as connection:
        parts = connection.parts_of(name)
        if len(parts) != 1:
            raise ChurnError(
                f"churn_database_schema must be the name of one schema, but it is {name!r}. "
                "The database goes in $CHURN_DATABASE_URL."
            )
        yield Schema(connection, parts[0], name)


def _mark(name: str, is_mart: bool) -> str:
    return f"{'Published' if is_mart else 'Kept'} by churn as {name}."


def _comment(table: Table) -> str:
    return f"{table.description.strip()} {_mark(table.name, table.is_mart)}"
