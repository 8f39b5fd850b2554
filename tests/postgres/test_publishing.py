"""The marts and the stored model in PostgreSQL, without dbt."""

from datetime import date, datetime

import duckdb
import pytest

from churn_ml.database.schema import opened
from churn_ml.errors import ChurnError
from churn_ml.publishing import stored_model
from churn_ml.publishing.stored_model import Training
from churn_ml.record import DatabaseRecord, FolderRecord
from support.publications import AWKWARD, day_of, entry_of, publish


def runs_in(server, schema, table, user="postgres"):
    return [run for (run,) in server.rows(f"select run from {schema}.{table}", user)]


def restored(schema, warehouse):
    with opened(schema) as database:
        assert stored_model.restore(database, warehouse, {"model": "model"}) == ["model"]
    return warehouse.table("model")


def store(schema, warehouse, relation):
    training = Training({"model": relation}, is_new=True)
    with opened(schema) as database:
        database.write(
            [stored_model.PARTS], lambda: stored_model.change(database, warehouse, training)
        )


def test_values_and_descriptions_arrive_intact(server, schema):
    query = """
        select 1 as run, 'é''"\\' as "select", 0.1::double as "Odd ""name", 2::hugeint as wide,
            9007199254740993 as long, date '2024-02-29' as day,
            timestamp '2024-02-29 23:59:59.5' as time, null::boolean as flag, [1] as other
    """
    publish(schema, 1, marts={"churn_types": query})

    time = datetime(2024, 2, 29, 23, 59, 59, 500000)
    assert server.rows(f"select * from {schema}.churn_types") == [
        (1, "é'\"\\", 0.1, 2.0, 9007199254740993, date(2024, 2, 29), time, None, "[1]")
    ]
    table = f"'{schema}.churn_types'::regclass"
    assert server.rows(f"select obj_description({table}), col_description({table}, 1)") == [
        (f"{AWKWARD} Published by churn as churn_types.", f"Run {AWKWARD}")
    ]


def test_views_and_grants_survive_a_new_column_and_a_lost_one(server, schema):
    publish(schema, 1, marts={"churn_scores": "select 1 as run, 'old' as old"})
    server.run(f"""
        create view {schema}.mine as select * from {schema}.churn_scores;
        grant usage on schema {schema} to analysts;
        grant select on {schema}.mine, {schema}.churn_scores to analysts
    """)
    publish(schema, 2, marts={"churn_scores": "select 'new' as new, 2 as run"})

    assert server.rows(f"select * from {schema}.mine", "analysts") == [(2, None)]
    assert server.rows(f"select run, new from {schema}.churn_scores", "analysts") == [(2, "new")]


def test_an_open_snapshot_keeps_its_run_and_holds_nothing_up(server, schema):
    publish(schema, 1)
    with server.connect() as reader, reader.cursor() as cursor:
        cursor.executescript("begin isolation level repeatable read")
        assert cursor.execute(f"select run from {schema}.churn_run").fetchall() == [(1,)]
        publish(schema, 2)
        assert cursor.execute(f"select run from {schema}.churn_shortlist").fetchall() == [(1,)] * 2
    assert runs_in(server, schema, "churn_shortlist") == [2, 2]


def test_a_mart_that_the_new_run_lacks_is_emptied_but_a_renamed_one_is_not(server, schema):
    publish(schema, 1, marts=dict.fromkeys(["churn_backtest", "churn_drift"], "select 1 as run"))
    server.run(f"alter table {schema}.churn_drift rename to churn_kept")
    publish(schema, 2)

    assert runs_in(server, schema, "churn_backtest") == []
    assert runs_in(server, schema, "churn_kept") == [1]


@pytest.mark.parametrize("kind", ["table", "view"])
@pytest.mark.parametrize("name", ["churn_shortlist", "churn_record"])
def test_a_namesake_is_never_touched(server, schema, kind, name):
    server.run(f"create {kind} {schema}.{name} as select 7 as run", "churn")
    with pytest.raises(ChurnError, match=f"{name} was not made by churn"):
        publish(schema, 1)

    assert runs_in(server, schema, name) == [7]
    assert server.rows(
        f"select relname::text from pg_class where relnamespace = '{schema}'::regnamespace"
    ) == [(name,)]


def test_a_column_of_another_type_is_named(server, schema):
    publish(schema, 1)
    server.run(f"alter table {schema}.churn_run alter run type real")
    with pytest.raises(ChurnError, match=r"churn_run\.run has the type real.*writes integer"):
        publish(schema, 2)


def test_the_crm_list_has_no_control_and_no_preview_once_there_is_a_record(server, schema):
    publish(schema, 1)
    assert server.rows(f"select * from {schema}.churn_crm_list") == [(1, "contact")]
    publish(schema, 2, entry_of(1))
    publish(schema, 3, follows=day_of(1))

    assert server.rows(f"select * from {schema}.churn_crm_list") == [(2, "contact")]
    assert runs_in(server, schema, "churn_run") == [3]


def test_a_schema_name_is_quoted_and_made_if_need_be(server, monkeypatch):
    monkeypatch.setenv("CHURN_DATABASE_URL", server.url())
    name = '"Re.tention ""x\'; \\ drop"'
    publish(name, 1, entry_of(1))
    publish(name, 2, entry_of(2), day_of(1))
    publish("MixedCase", 3)

    assert runs_in(server, name, "churn_run") == [2]
    assert runs_in(server, "mixedcase", "churn_run") == [3]
    with pytest.raises(ChurnError, match="name of one schema"):
        publish("postgres.public", 1)


def test_a_missing_privilege_is_named_and_loses_nothing(server, schema):
    with pytest.raises(ChurnError, match=r"permission denied for database.*Grant the privilege"):
        publish("not_there", 1)

    publish(schema, 1, entry_of(1))
    server.run(f"revoke insert on {schema}.churn_crm_list from churn")
    with pytest.raises(ChurnError, match=r"denied for table churn_crm_list.*Grant the privilege"):
        publish(schema, 2, entry_of(2), day_of(1))
    assert runs_in(server, schema, "churn_run") == [1]
    assert server.rows(f"select distinct snapshot_date from {schema}.churn_record") == [
        (day_of(1),)
    ]


def test_a_connection_dropped_while_publishing_loses_nothing(server, schema):
    publish(schema, 1, entry_of(1))
    server.run(f"""
        create function {schema}.hang_up() returns trigger language plpgsql security definer
        as 'begin perform pg_terminate_backend(pg_backend_pid()); return new; end';
        create trigger hang_up after insert on {schema}.churn_stored_model
        execute function {schema}.hang_up()
    """)
    with pytest.raises(ChurnError, match=r"connection was lost.*run the build again"):
        publish(schema, 2, entry_of(2), day_of(1))
    assert runs_in(server, schema, "churn_shortlist") == [1, 1]

    server.run(f"drop function {schema}.hang_up cascade")
    publish(schema, 2, entry_of(2), day_of(1))
    assert server.rows(f"select count(*) from {schema}.churn_record") == [(2 * 247,)]


def test_neither_the_demo_nor_another_targets_preview_may_replace_a_real_run(schema, tmp_path):
    folder = FolderRecord(tmp_path)
    with opened(schema) as database:
        record = DatabaseRecord(database)
        publish(schema, 1, marts={"churn_run": "select 1 as run, true as is_demo"})
        assert not list(record.objections_to_demo())
        publish(schema, 2)
        assert "demo would replace it" in next(record.objections_to_demo())

        publish(schema, 3, entry_of(1))
        assert "a preview on dev" in next(record.objections(folder, "dev", is_recording=False))
        assert not list(record.objections(folder, "prod", is_recording=False))


def test_only_training_replaces_the_stored_model(schema):
    with duckdb.connect() as warehouse:
        publish(schema, 1, is_trained=False)
        assert restored(schema, warehouse).fetchall() == [(1,)]
        publish(schema, 2)
        publish(schema, 3, is_trained=False)
        assert restored(schema, warehouse).fetchall() == [(2,)]


def test_a_stored_table_comes_back_with_its_types_and_a_lost_part_is_noticed(
    server, schema, monkeypatch
):
    monkeypatch.setattr(stored_model, "PART_BYTES", 500)
    with duckdb.connect() as warehouse:
        warehouse.execute("""
            create view model as select 170141183460469231731687303715884105 + n as "a ""b",
                '\\x00'::blob as bytes, [n, null] as list, 1.50 as exact, null::date as day
            from range(300) as numbers (n)
        """)
        before = warehouse.table("model")
        types, rows = before.types, before.fetchall()
        store(schema, warehouse, "model")
        after = restored(schema, warehouse)
        assert (after.types, after.fetchall()) == (types, rows)

        server.run(f"delete from {schema}.churn_stored_model where start_byte = 500")
        with pytest.raises(ChurnError, match=r"damaged.*Retrain"):
            restored(schema, warehouse)
