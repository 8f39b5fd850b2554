"""The way in which Snowflake and BigQuery are written to, with PostgreSQL standing in for them."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from churn_ml.database import postgres
from churn_ml.database.staged import StagedConnection
from churn_ml.errors import ChurnError
from support.publications import day_of, entry_of, publish


class StagedPostgres(StagedConnection, postgres.Postgres):
    def _load(self, schema, stage, addition):
        columns = self.column_definitions(addition.table.schema)
        self.execute(f"create table {self.quoted(schema, stage)} ({columns})")
        with self.driver.cursor() as cursor:
            for batch in addition.rows():
                cursor.adbc_ingest(stage, batch, "append", db_schema_name=schema)

    def _transaction_script(self, locking, condition, statements):
        return f"do $$ begin {locking}; assert {condition}; {'; '.join(statements)}; end $$"


@pytest.fixture(autouse=True)
def staged(monkeypatch):
    monkeypatch.setattr(postgres, "connect", StagedPostgres)


def state_of(server, schema):
    [state] = server.rows(f"""
        select run, (select count(*) from {schema}.churn_record),
            (select count(*) from pg_tables where tablename like 'churn_stage%')
        from {schema}.churn_run
    """)
    return state


def test_of_two_builds_that_both_staged_their_rows_one_is_refused(server, schema, monkeypatch):
    publish(schema, 1, entry_of(1))
    both_ready, script = Barrier(2, timeout=60), StagedPostgres._transaction_script

    def together(*arguments):
        both_ready.wait()
        return script(*arguments)

    monkeypatch.setattr(StagedPostgres, "_transaction_script", together)
    with ThreadPoolExecutor(2) as pool:
        builds = {
            run: pool.submit(publish, schema, run, entry_of(2, f"build {run}"), day_of(1))
            for run in (2, 3)
        }
    [winner] = [run for run, build in builds.items() if not build.exception()]

    assert "changed while this build ran" in str(builds[5 - winner].exception())
    assert state_of(server, schema) == (winner, 2 * 247, 0)


def test_a_script_that_fails_changes_nothing_and_leaves_no_stage(server, schema):
    publish(schema, 1, entry_of(1))
    server.run(f"revoke insert on {schema}.churn_stored_model from churn")
    with pytest.raises(ChurnError, match="permission denied"):
        publish(schema, 2, entry_of(2), day_of(1))
    assert state_of(server, schema) == (1, 247, 0)
