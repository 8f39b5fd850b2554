"""PostgreSQL, where one transaction can hold everything, loading included."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, ClassVar
from urllib.parse import urlencode

import pyarrow as pa
from adbc_driver_postgresql import dbapi

from churn_ml.database.address import Address
from churn_ml.database.connection import Connection
from churn_ml.database.tables import Change, Table

# Left alone, libpq waits for ever, and hands over text in the server's encoding.
DEFAULT_OPTIONS = {"connect_timeout": "30", "client_encoding": "UTF8", "application_name": "churn"}
PLAIN_TYPES = {"bool", "int2", "int4", "int8", "float4", "float8", "text", "varchar"}
TIME_TYPES = {"date", "timestamp", "timestamptz"}


class Postgres(Connection):
    type_names: ClassVar[list[str]] = [
        "text",
        "double precision",
        "bigint",
        "integer",
        "boolean",
        "date",
        "timestamp without time zone",
        "bytea",
    ]

    def _open(self) -> Any:
        url, given = self.address.url, self.address.options
        added = urlencode({key: it for key, it in DEFAULT_OPTIONS.items() if key not in given})
        separator = "&" if "?" in url else "?"
        return dbapi.connect(f"{url}{separator}{added}".rstrip("&"), autocommit=True)

    def folded(self, name: str) -> str:
        """PostgreSQL folds ASCII letters only."""
        return name.encode().lower().decode()

    def literal(self, text: str) -> str:
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"

    def source_columns(self, parts: list[str]) -> list[tuple[str, str]]:
        # From the catalog, so that a grant on some columns is enough. A domain reads as its base.
        return self.rows(f"""
            with recursive typed as (
                select attnum, attname, atttypid as type_id from pg_attribute
                where attrelid = {self.literal(self.quoted(*parts))}::regclass
                    and attnum > 0 and not attisdropped
                union all
                select attnum, attname, typbasetype from typed join pg_type on oid = type_id
                where typtype = 'd'
            )
            select attname::text, typname::text from typed join pg_type on oid = type_id
            where typtype <> 'd' order by attnum
        """)

    def readable(self, column: str, type: str, is_text: bool) -> str:
        if type in TIME_TYPES:
            # Infinity marks an open end, and the driver would turn it into a date.
            return f"case when isfinite({column}) then {column} end"
        if type in ("numeric", "money"):
            exact = f"trim_scale(nullif({column}::numeric, 'NaN'))::text"
            return exact if is_text else f"{column}::numeric::float8"
        # As an export would write it. A null becomes blank, which reads as null.
        return column if type in PLAIN_TYPES else f"concat({column})"

    def has_schema(self, schema: str) -> bool:
        return bool(self.rows(f"select 1 from pg_namespace where nspname = {self.literal(schema)}"))

    def _catalog_query(self, schema: str) -> str:
        # Unlike information_schema, this shows what the user may not read: a record that is out of
        # reach must not pass for none.
        return f"""
            select relname::text, obj_description(attrelid, 'pg_class'),
                attname::text, format_type(atttypid, atttypmod), col_description(attrelid, attnum)
            from pg_class
            join pg_namespace on pg_namespace.oid = relnamespace
            join pg_attribute on attrelid = pg_class.oid and attnum > 0 and not attisdropped
            where nspname = {self.literal(schema)}
        """

    @contextmanager
    def exclusively(self, schema: str) -> Iterator[None]:
        with self._transaction():
            self.execute(
                f"select pg_advisory_xact_lock(hashtext({self.literal(f'churn {schema}')}))"
            )
            yield

    def create_table(self, name: str, table: Table, comment: str) -> None:
        self.execute(
            f"create table {name} ({self.column_definitions(table.schema)}); "
            f"comment on table {name} is {self.literal(comment)}"
        )

    def add_column(self, table: str, column: pa.Field) -> None:
        with self._transaction():
            # While this waits for a reader to finish, new readers wait behind it.
            self.execute("set local lock_timeout = '30s'")
            super().add_column(table, column)

    def apply(self, schema: str, plan: Callable[[], Change]) -> None:
        with self.exclusively(schema):
            change = plan()
            for statement in self.deletions(schema, change):
                self.execute(statement)
            for addition in change.additions:
                table = addition.table
                names = [self.folded(name) for name in table.schema.names]
                # A batch at a time: an error from a Python stream would not survive the driver.
                for batch in addition.rows():
                    with closing(self.driver.cursor()) as cursor:
                        rows = batch.rename_columns(names)
                        cursor.adbc_ingest(table.name, rows, "append", db_schema_name=schema)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        # At a stricter level, the snapshot would date from before the wait for a lock.
        self.execute("begin isolation level read committed")
        try:
            # A runner that vanishes without hanging up must not hold its locks for hours.
            self.execute("set local idle_in_transaction_session_timeout = '15min'")
            yield
        except BaseException:
            with suppress(*self.failures):
                self.execute("rollback")
            raise
        self.execute("commit")


def connect(address: Address) -> Connection:
    return Postgres(address)
