"""Snowflake. Written from the driver's documentation and source, and never run against it.

DDL commits any open transaction, and the driver loads through DDL, so loading comes first.
"""

from contextlib import closing
from typing import Any, ClassVar

import pyarrow as pa
from adbc_driver_snowflake import dbapi

from churn_ml.database.address import Address
from churn_ml.database.connection import Connection
from churn_ml.database.staged import OVERTAKEN, StagedConnection
from churn_ml.database.tables import Addition, Table

OPTIONS = {
    "adbc.snowflake.sql.client_option.disable_telemetry": "true",
    # In nanoseconds, the year 9999 overflows without an error.
    "adbc.snowflake.sql.client_option.max_timestamp_precision": "microseconds",
    "adbc.snowflake.sql.client_option.use_high_precision": "true",
}


class Snowflake(StagedConnection):
    type_names: ClassVar[list[str]] = [
        "TEXT",
        "FLOAT",
        "NUMBER",
        "NUMBER",
        "BOOLEAN",
        "DATE",
        "TIMESTAMP_NTZ",
        "BINARY",
    ]

    def _open(self) -> Any:
        return dbapi.connect(self.address.location, db_kwargs=OPTIONS, autocommit=True)

    def folded(self, name: str) -> str:
        return name.upper()

    def source_columns(self, parts: list[str]) -> list[tuple[str, str]]:
        [empty] = self.batches(f"select * from {self.quoted(*parts)} limit 0")
        return [(field.name, str(field.type)) for field in empty.schema]

    def readable(self, column: str, type: str, is_text: bool) -> str:
        is_plain = type.startswith(
            ("bool", "int", "double", "decimal", "string", "date", "timestamp")
        )
        return column if is_plain else f"to_varchar({column})"

    def has_schema(self, schema: str) -> bool:
        query = (
            f"select 1 from information_schema.schemata where schema_name = {self.literal(schema)}"
        )
        return bool(self.rows(query))

    def _catalog_query(self, schema: str) -> str:
        return f"""
            select t.table_name, t.comment as table_comment, c.column_name, c.data_type, c.comment
            from information_schema.tables as t
            join information_schema.columns as c
                on t.table_schema = c.table_schema and t.table_name = c.table_name
            where t.table_schema = {self.literal(schema)}
        """

    def create_table(self, name: str, table: Table, comment: str) -> None:
        columns = self.column_definitions(table.schema)
        self.execute(f"create table {name} ({columns}) comment = {self.literal(comment)}")

    def _load(self, schema: str, stage: str, addition: Addition) -> None:
        columns = addition.table.schema
        # The driver loads into the session's schema only, and matches columns in any case.
        self.execute(f"use schema {self.quoted(schema)}")
        self.execute(
            f"create temporary table {self.quoted(stage)} ({self.column_definitions(columns)})"
        )
        with closing(self.driver.cursor()) as cursor:
            rows = pa.RecordBatchReader.from_batches(columns, addition.rows())
            cursor.adbc_ingest(stage, rows, "append")

    def _transaction_script(self, locking: str, condition: str, statements: list[str]) -> str:
        # Each statement sees what was committed before it began, so the condition is fresh.
        block = f"""
            declare
                overtaken exception (-20001, '{OVERTAKEN}');
                holds boolean;
            begin
                begin transaction;
                {locking};
                select {condition} into :holds;
                if (not holds) then
                    raise overtaken;
                end if;
                {"".join(f"{statement}; " for statement in statements)}
                commit;
            exception
                when other then
                    rollback;
                    raise;
            end;
        """
        return f"execute immediate {self.literal(block)}"


def connect(address: Address) -> Connection:
    return Snowflake(address)
