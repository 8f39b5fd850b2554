"""BigQuery. Written from the driver's documentation and source, and never run against it.

The driver can neither load nor commit. So Google's client loads, and a transaction is one script.
"""

import json
import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from tempfile import TemporaryFile
from typing import Any, ClassVar

import pyarrow.parquet as pq
from adbc_driver_bigquery import dbapi
from google.api_core.exceptions import GoogleAPIError
from google.auth.exceptions import GoogleAuthError
from google.cloud import bigquery

from churn_ml.database.address import VARIABLE, Address
from churn_ml.database.connection import Connection
from churn_ml.database.staged import OVERTAKEN, StagedConnection
from churn_ml.database.tables import Addition, FoundTable, Table
from churn_ml.errors import ChurnError

PLAIN_TYPES = r"BOOL|INT64|FLOAT64|NUMERIC.*|STRING.*|DATE|DATETIME|TIMESTAMP"


class BigQuery(StagedConnection):
    type_names: ClassVar[list[str]] = [
        "STRING",
        "FLOAT64",
        "INT64",
        "INT64",
        "BOOL",
        "DATE",
        "DATETIME",
        "BYTES",
    ]
    failures = (*Connection.failures, GoogleAPIError, GoogleAuthError)

    @property
    def project(self) -> str:
        return self.address.location.rstrip("/")

    def _open(self) -> Any:
        if not re.fullmatch(r"[\w-]+", self.project):
            raise ChurnError(f"For BigQuery, set ${VARIABLE} to bigquery://<project id> alone.")
        return dbapi.connect({"adbc.bigquery.sql.project_id": self.project}, autocommit=True)

    def execute(self, statement: str) -> None:
        # Run as an update, the driver would start the job and not wait for it.
        with closing(self.driver.cursor()) as cursor:
            cursor.execute(statement)

    def quoted(self, *parts: str) -> str:
        return ".".join("`" + re.sub(r"[\\`]", r"\\\g<0>", part) + "`" for part in parts)

    def source_columns(self, parts: list[str]) -> list[tuple[str, str]]:
        *dataset, table = parts
        columns = self.rows(f"""
            select column_name, data_type from {self.quoted(*dataset)}.INFORMATION_SCHEMA.COLUMNS
            where table_name = {self.literal(table)} and is_hidden = 'NO' order by ordinal_position
        """)
        if not columns:
            raise OSError("the table was not found")
        return columns

    def readable(self, column: str, type: str, is_text: bool) -> str:
        if re.fullmatch(PLAIN_TYPES, type):
            return column
        if type.startswith("BIGNUMERIC"):
            return f"cast({column} as {'string' if is_text else 'float64'})"
        return f"case when {column} is not null then format('%t', {column}) end"

    def has_schema(self, schema: str) -> bool:
        """A dataset needs a region, so the user makes it. A missing one fails the catalog query."""
        return True

    def tables_in(self, schema: str) -> dict[str, FoundTable]:
        # The catalog gives a description as a quoted literal.
        return {
            name: FoundTable(_unquoted(found.comment), found.columns)
            for name, found in super().tables_in(schema).items()
        }

    def _catalog_query(self, schema: str) -> str:
        catalog = f"{self.quoted(schema)}.INFORMATION_SCHEMA"
        return f"""
            select c.table_name, o.option_value, c.field_path, c.data_type, c.description
            from {catalog}.COLUMN_FIELD_PATHS as c
            left join {catalog}.TABLE_OPTIONS as o
                on c.table_name = o.table_name and o.option_name = 'description'
        """

    def create_table(self, name: str, table: Table, comment: str) -> None:
        columns = self.column_definitions(table.schema)
        self.execute(f"create table {name} ({columns}) {self._described(comment)}")

    def describe(self, table: str, comment: str, columns: dict[str, str]) -> None:
        # BigQuery allows a table five such changes in ten seconds, so the columns share one.
        self.execute(f"alter table {table} set {self._described(comment)}")
        if columns:
            changes = (
                f"alter column {self.quoted(name)} set {self._described(text)}"
                for name, text in columns.items()
            )
            self.execute(f"alter table {table} {', '.join(changes)}")

    def _described(self, text: str) -> str:
        return f"options (description = {self.literal(text)})"

    def _load(self, schema: str, stage: str, addition: Addition) -> None:
        columns = addition.table.schema
        with TemporaryFile() as file, closing(bigquery.Client(self.project)) as client:
            with pq.ParquetWriter(file, columns) as writer:
                for batch in addition.rows():
                    writer.write_batch(batch)
            # With no columns as yet, it takes the file's.
            table = bigquery.Table(f"{self.project}.{schema}.{stage}")
            table.expires = datetime.now(UTC) + timedelta(days=1)
            client.create_table(table)
            parquet = bigquery.LoadJobConfig(source_format="PARQUET")
            client.load_table_from_file(file, table, rewind=True, job_config=parquet).result()

    def _transaction_script(self, locking: str, condition: str, statements: list[str]) -> str:
        # Of two transactions that update one table, BigQuery cancels one. An error rolls back.
        checked = [locking, f"assert ({condition}) as '{OVERTAKEN}'", *statements]
        return "; ".join(["begin transaction", *checked, "commit transaction"])


def _unquoted(literal: str) -> str:
    try:
        return str(json.loads(literal))
    except ValueError:
        return literal.strip('"')


def connect(address: Address) -> Connection:
    return BigQuery(address)
