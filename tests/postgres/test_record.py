"""The record's promises in PostgreSQL, and moving a folder's in."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

from churn_ml.database.schema import opened
from churn_ml.errors import ChurnError
from churn_ml.move_record import move_record
from churn_ml.record import DatabaseRecord, FolderRecord
from churn_ml.record.layout import FORMAT_1, SCHEMA
from support.publications import VERSION_1, day_of, entry_of, publish


@pytest.fixture
def record(schema):
    with opened(schema) as database:
        yield DatabaseRecord(database)


@pytest.fixture
def folder(tmp_path):
    """Two weeks, of which the first is as format 1 wrote it."""
    folder = FolderRecord(shutil.copytree(VERSION_1, tmp_path / "record"))
    folder.commit(entry_of(2), day_of(1))
    folder.note_published()
    return folder


def in_order(parts):
    rows = pa.concat_tables(part.replace_schema_metadata() for part in parts)
    return rows.sort_by([("snapshot_date", "ascending"), ("customer_id", "ascending")])


def test_a_retry_adds_nothing_and_no_date_is_recorded_twice_or_out_of_order(record):
    record.commit(entry_of(2), None)
    record.commit(entry_of(2), None)
    for entry in (entry_of(2, "another build"), entry_of(1)):
        with pytest.raises(ChurnError, match="is not after 2024-01-08"):
            record.commit(entry, day_of(2))
    assert len(in_order(record.scores())) == 247


def test_a_preview_that_a_recording_overtook_publishes_nothing(server, schema):
    publish(schema, 1, entry_of(1))
    with pytest.raises(ChurnError, match="changed while this build ran"):
        publish(schema, 2, follows=None)
    assert server.rows(f"select run from {schema}.churn_run") == [(1,)]


@pytest.mark.parametrize("isolation", ["read committed", "serializable"])
def test_of_builds_at_once_exactly_one_records_and_publishes(server, schema, isolation):
    def race(run, week):
        try:
            publish(schema, run, entry_of(week, f"build {run}"), day_of(week - 1))
        except ChurnError as error:
            return str(error)
        return run

    server.run(f"alter role churn set default_transaction_isolation = '{isolation}'")
    # In the first week they also race to make the tables.
    for week in (1, 2):
        runs = range(10 * week, 10 * week + 4)
        with ThreadPoolExecutor(4) as pool:
            outcomes = list(pool.map(race, runs, [week] * 4))
        [winner] = [it for it in outcomes if it in runs]
        assert sum("changed while this build ran" in str(it) for it in outcomes) == 3
        assert server.rows(f"""
            select run, build_id, (select count(*) from {schema}.churn_record)
            from {schema}.churn_run, {schema}.churn_record_dates
            where snapshot_date = '{day_of(week)}'
        """) == [(winner, f"build {winner}", 247 * week)]
    server.run("alter role churn reset all")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("delete from {}.churn_record where priority = 1", "2024-01-01. Restore both"),
        ("drop table {}.churn_record", "Restore both"),
        ("drop table {}.churn_record_dates", "Restore both"),
        ("update {}.churn_record_dates set format_version = 3", "Upgrade churn"),
        ("revoke usage on schema {} from churn", "permission denied.*Grant"),
    ],
)
def test_a_record_that_cannot_be_trusted_never_passes_for_empty(server, record, damage, message):
    record.commit(entry_of(1), None)
    server.run(damage.format(record.schema.name))
    with pytest.raises(ChurnError, match=message):
        list(record.listings())


def test_a_table_of_format_1_opens_whole_and_takes_format_2_beside_it(server, schema, record):
    record.commit(entry_of(1), None)
    for name in {*SCHEMA.names} - {*FORMAT_1.names}:
        server.run(f"alter table {schema}.churn_record drop column {name}")
    server.run(f"update {schema}.churn_record_dates set format_version = 1")
    released = in_order(FolderRecord(VERSION_1).listings())
    assert in_order(record.listings()) == released

    record.commit(entry_of(2), day_of(1))

    assert in_order(record.listings()).slice(0, len(released)) == released
    assert server.rows(f"""
        select format_version, count(offer)
        from {schema}.churn_record join {schema}.churn_record_dates using (snapshot_date)
        group by 1 order by 1
    """) == [(1, 0), (2, 40)]


def test_a_list_can_be_taken_back(server, schema, record):
    record.commit(entry_of(1), None)
    for table in ("churn_record", "churn_record_dates"):
        server.run(f"delete from {schema}.{table} where snapshot_date = '2024-01-01'", "churn")
    assert list(record.listings()) == []
    record.commit(entry_of(1, "another build"), None)
    assert record.build_of("2024-01-01") == "another build"


def test_a_folder_moves_in_whole_by_the_command_that_the_refusal_gives(server, folder, record):
    [refusal] = record.objections(folder, "prod", is_recording=True)
    command = ["-m", "churn_ml.move_record", folder.place, record.schema.name]
    assert f"python {' '.join(command)}." in refusal

    moved = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    move_record(folder, record)

    assert "from 2024-01-01 to 2024-01-08" in moved.stdout
    assert not list(record.objections(folder, "prod", is_recording=False))
    assert in_order(record.scores()) == in_order(folder.scores())
    assert in_order(record.listings()) == in_order(folder.listings())
    first = folder.entry("2024-01-01")
    kept = server.rows(f"select build_id, settings from {record.schema.name}.churn_record_dates")
    assert set(kept) == {(first.build, first.settings), ("a build", "{}")}


def test_a_damaged_folder_moves_not_at_all(folder, record):
    path = folder.entries()[-1]
    data = path.read_bytes()
    path.write_bytes(data[:300] + bytes(4) + data[304:])
    with pytest.raises(ChurnError, match="Restore it"):
        move_record(folder, record)
    assert record.dates() == []


@pytest.mark.parametrize("week", [1, 3])
def test_two_histories_are_not_merged(folder, record, week):
    record.commit(entry_of(week, "another history"), None)
    with pytest.raises(ChurnError, match="cannot be merged"):
        move_record(folder, record)
    assert record.dates() == [str(day_of(week))]


def test_a_list_that_was_never_published_does_not_move_in(folder, record):
    folder.commit(entry_of(3), day_of(2))
    with pytest.raises(ChurnError, match="2024-01-15 was recorded but never published"):
        move_record(folder, record)
