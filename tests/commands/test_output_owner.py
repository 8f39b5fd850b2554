"""An output folder goes with one record and one target."""

import shutil
from datetime import date

import pyarrow.parquet as pq
import pytest

from churn_ml.errors import ChurnError
from churn_ml.publishing.owner import objections
from churn_ml.record import Entry, FolderRecord
from churn_ml.record.mark import MARK, Mark
from support.builds import PROJECT, dbt

RELEASED = PROJECT / "tests/weekly/record_v1"


@pytest.fixture
def output(tmp_path):
    (tmp_path / "output").mkdir()
    return tmp_path / "output"


@pytest.fixture
def record(tmp_path, output):
    """2024-01-01 as the first release wrote it, and 2024-01-08 recorded but not yet published."""
    record = FolderRecord(shutil.copytree(RELEASED, tmp_path / "record"), output)
    rows = pq.read_table(record.entries()[0]).to_batches
    record.commit(Entry(date(2024, 1, 8), rows, "a build", "{}"), follows=date(2024, 1, 1))
    return record


def test_the_empty_mark_of_the_first_release_needs_a_record(output, tmp_path):
    (output / MARK).touch()

    assert not list(objections(output, FolderRecord(RELEASED), "prod", True))
    (objection,) = objections(output, FolderRecord(tmp_path / "unmounted"), "prod", False)
    assert "controls could be contacted" in objection


def test_a_list_may_be_taken_back_but_an_older_copy_of_the_record_will_not_do(output, record):
    Mark("2024-01-08", "prod").write(output)
    record.path_of("2024-01-08").unlink()

    assert not list(objections(output, record, "prod", True))
    assert len(list(objections(output, FolderRecord(RELEASED), "prod", True))) == 1


def test_a_preview_on_another_target_needs_a_folder_of_its_own(output, record):
    Mark("2024-01-08", "prod").write(output)

    (objection,) = objections(output, record, "dev", False)
    assert "Give this target a churn_output_dir of its own" in objection
    assert not list(objections(output, record, "prod", False))


@pytest.mark.parametrize(
    "settle",
    [
        lambda record, output: record.note_published(),
        lambda record, output: Mark("2024-01-08").write(output),
        lambda record, output: record.path_of("2024-01-08").unlink(),
    ],
    ids=["published", "killed just after publishing", "taken back"],
)
def test_a_recorded_list_is_owed_until_it_is_published_or_taken_back(output, record, settle):
    assert record.unpublished_date() == "2024-01-08"
    settle(record, output)
    assert record.unpublished_date() is None


def test_the_next_date_stops_for_a_list_that_nobody_received(campaign, record, tmp_path):
    settings = campaign.settings | {"churn_as_of": "2024-01-15", "churn_record": True}
    build = dbt(tmp_path, settings, "build", "--select", "+gate_churn__output")

    assert build.failed_gates == {"output"}
    assert "The list of 2024-01-08 was recorded, but its build died" in build.log


def test_a_preview_that_a_recording_overtook_is_refused(record):
    with pytest.raises(ChurnError, match="changed while this build ran"):
        record.commit(None, follows=date(2024, 1, 1))
