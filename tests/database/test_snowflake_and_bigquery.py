"""What would be sent to Snowflake and BigQuery. The drivers are mocks, so nothing is connected to.

This shows that the SQL parses and comes in the right order, not that the services accept it.
"""

import re
import sys
from unittest.mock import MagicMock

import pyarrow as pa
import pytest

import sqlfluff
from churn_ml.database import connected
from churn_ml.database.tables import TYPES, Addition, Change, Table
from churn_ml.errors import ChurnError

URLS = {"snowflake": "snowflake://me:hunter2@account/shop", "bigquery": "bigquery://shop"}
MOCKED = ["adbc_driver_snowflake", "adbc_driver_bigquery", "google.cloud"]
AWKWARD = "It's a \\ `note`; --\nof two lines."
TABLE = Table("churn_run", pa.schema({f"c{n}": type for n, type in enumerate(TYPES)}), AWKWARD)


class Cursor:
    """Keeps what it is sent. Every query gives one row, which holds a 1."""

    rowcount = 1

    def __init__(self):
        self.sent = []

    def execute(self, statement):
        self.sent.append(statement)

    def executescript(self, statement):
        self.execute(statement)

    def adbc_ingest(self, table, rows, mode):
        rows.read_all()
        self.sent.append(f'copy into "{table}" from @stage')

    def fetch_record_batch(self):
        return pa.table({"n": [1]}).to_reader()

    def close(self):
        pass


@pytest.fixture(params=URLS)
def service(request, monkeypatch):
    mock = MagicMock(GoogleAPIError=LookupError, GoogleAuthError=LookupError)
    mock.dbapi.connect.return_value.cursor.return_value = cursor = Cursor()
    for name in [*MOCKED, "google.api_core.exceptions", "google.auth.exceptions"]:
        monkeypatch.setitem(sys.modules, name, mock)
    monkeypatch.setenv("CHURN_DATABASE_URL", URLS[request.param])
    sys.modules.pop(f"churn_ml.database.{request.param}", None)
    with connected() as connection:
        yield request.param, connection, cursor
    del sys.modules[f"churn_ml.database.{request.param}"]


def replace_rows(connection, count=1):
    rows = pa.Table.from_pylist([{}] * count, TABLE.schema)
    change = Change([TABLE.name], [Addition(TABLE, rows.to_batches)])
    connection.apply("retention", lambda: change)


def test_every_statement_parses_in_its_dialect(service):
    dialect, connection, cursor = service
    name = connection.own_table("retention", TABLE.name)
    connection.create_table(name, TABLE, AWKWARD)
    connection.add_column(name, pa.field("select", pa.string()))
    connection.describe(name, AWKWARD, {"c0": AWKWARD})
    connection.has_schema(AWKWARD)
    connection.source_columns(["sales", "Order Lines"])
    connection.execute(connection._catalog_query("retention"))
    connection.execute(f"select {connection.readable('extra', 'JSON', True)} from {name}")
    replace_rows(connection)

    for statement in cursor.sent:
        assert sqlfluff.parse(f"{statement};\n", dialect)["file"]


def test_rows_are_staged_first_and_then_moved_by_one_script_without_ddl(service):
    _, connection, cursor = service
    replace_rows(connection)

    *before, script, after = (statement.lower() for statement in cursor.sent)
    steps = re.findall(
        r"\b(begin transaction|update|max|delete|insert|commit|create|drop)\b", script
    )
    assert steps == ["begin transaction", "update", "max", "delete", "insert", "commit"]
    assert not [statement for statement in before if "churn_run" in statement]
    assert re.fullmatch(r"drop table if exists .retention...churn_stage_\w+.", after)


def test_names_follow_the_services_rules_of_case(service):
    dialect, connection, _ = service
    names = [connection.quoted(*connection.parts_of('Sales."Or`d""ers"'))]
    names.append(connection.own_table("R", "churn_run"))
    expected = {
        "snowflake": ['"SALES"."Or`d""ers"', '"R"."CHURN_RUN"'],
        "bigquery": ['`Sales`.`Or\\`d"ers`', "`R`.`churn_run`"],
    }
    assert names == expected[dialect]


def test_a_result_that_ends_early_is_an_error(service):
    _, connection, cursor = service
    cursor.rowcount = 2
    with pytest.raises(ChurnError, match="cut short at 1 rows"), connection.explained("read"):
        connection.rows("select 1")


def test_an_upload_that_loses_rows_is_never_published(service):
    _, connection, cursor = service
    with pytest.raises(ChurnError, match="churn_run was cut short"), connection.explained("write"):
        replace_rows(connection, 2)
    assert not [statement for statement in cursor.sent if "begin transaction" in statement]
