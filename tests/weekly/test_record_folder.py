"""The record's files, without dbt."""

import json
import os
import shutil
import signal
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from churn_ml.errors import ChurnError
from churn_ml.record import Entry, FolderRecord
from support.builds import processes
from support.record import killed_while_adding

VERSION_1 = Path(__file__).with_name("record_v1")
VERSION_2 = Path(__file__).with_name("record_v2")
RECORDED, NEXT = date(2024, 1, 1), date(2024, 1, 8)


@pytest.fixture
def record(tmp_path):
    return FolderRecord(shutil.copytree(VERSION_1, tmp_path / "record"))


def add(record, day=NEXT, follows=RECORDED, build="a build"):
    rows = pq.read_table(VERSION_1 / "2024-01-01.parquet").to_batches
    record.commit(Entry(day, rows, build, "{}"), follows)


def test_version_1_keeps_opening():
    scores = pa.concat_tables(FolderRecord(VERSION_1).scores()).to_pandas()
    listings = pa.concat_tables(FolderRecord(VERSION_1).listings()).to_pandas()

    assert len(scores) == 247
    assert set(scores["snapshot_date"]) == {RECORDED}
    assert listings["arm"].value_counts().to_dict() == {"contact": 40, "control": 13}
    assert set(listings["horizon_days"]) == {14}
    assert listings["reason_1"].notna().all()


def test_version_1_reads_whole_as_contacts_of_the_default_offer():
    written = pq.read_table(VERSION_1 / "2024-01-01.parquet").to_pandas().dropna(subset="arm")
    listings = pa.concat_tables(FolderRecord(VERSION_1).listings()).to_pandas()

    assert_frame_equal(listings[written.columns], written.reset_index(drop=True), check_dtype=False)
    assert listings["offer"].value_counts().to_dict() == {"default": 40}
    assert listings["offer"].isna().equals(listings["arm"] == "control")
    assert [json.loads(it) for it in listings["offer_chances"]] == [{"default": 0.7}] * 53
    earned = listings.eval("churn_reduction * customer_value - expected_cost")
    assert list(earned) == pytest.approx(list(listings["expected_profit"]))


def test_version_2_keeps_opening_beside_version_1_and_neither_is_changed(record):
    shutil.copytree(VERSION_2, record.directory, dirs_exist_ok=True)
    before = [path.read_bytes() for path in record.entries()]
    add(record, date(2024, 4, 8), follows=date(2024, 4, 1))
    listings = list(record.listings())[1].to_pandas()

    assert [len(part) for part in record.scores()] == [247, 400, 247]
    assert listings.groupby("offer")["discount"].agg(["size", "max"]).T.to_dict("list") == {
        "default": [20, 0],
        "call": [4, 0],
        'Bob\'s "10%"': [4, 0.1],
    }
    assert all(
        sum(json.loads(it).values()) == pytest.approx(0.7) for it in listings["offer_chances"]
    )
    assert [path.read_bytes() for path in record.entries()[:2]] == before


def test_a_kill_in_the_middle_of_a_write_leaves_the_record_as_it_was(record):
    before = record.entries()
    process = processes.Process(target=killed_while_adding, args=(record, NEXT, RECORDED))
    process.start()
    process.join()

    assert process.exitcode == -signal.SIGKILL
    assert record.entries() == before
    add(record)
    assert [len(part) for part in record.scores()] == [247, 247]


def test_a_retry_of_the_same_build_adds_nothing(record):
    add(record)
    written = record.entries()[-1].stat()
    add(record)
    assert os.path.samestat(record.entries()[-1].stat(), written)


@pytest.mark.parametrize("day", [NEXT, date(2024, 1, 15)])
def test_a_build_that_another_overtook_is_refused(record, day):
    add(record)
    with pytest.raises(ChurnError, match="changed while this build ran"):
        add(record, day, build="a slower build")
    assert len(record.entries()) == 2


def test_a_newer_format_is_refused(record):
    (path,) = record.entries()
    pq.write_table(pq.read_table(path).replace_schema_metadata({"churn_record_format": "3"}), path)
    with pytest.raises(ChurnError, match="Upgrade churn"):
        list(record.listings())


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-100], lambda data: data[:300] + bytes(4) + data[304:]]
)
def test_a_damaged_file_is_named(record, damage):
    (path,) = record.entries()
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ChurnError, match=r"2024-01-01\.parquet.*\s*Restore it"):
        list(record.listings())


def test_a_file_in_the_place_of_the_folder_is_not_an_empty_record(tmp_path):
    (tmp_path / "record").touch()
    with pytest.raises(ChurnError, match="Check churn_record_dir"):
        FolderRecord(tmp_path / "record").entries()
