"""The output folder shows one run, whenever a build is killed and whoever else is at work."""

import os
import shutil
import threading
from itertools import count
from pathlib import Path

import pytest

from churn_ml.publishing.switch import switching

NAMES = ["marts.duckdb", "shortlist.csv", "added.html", "removed.csv"]
OLD = {"marts.duckdb": "old", "shortlist.csv": "old", "removed.csv": "old"}


def run_of(text):
    return dict.fromkeys(NAMES[:3], text)


def shown(folder):
    return {name: (folder / name).read_text() for name in NAMES if (folder / name).exists()}


def publish(folder, text, commit=lambda: None):
    with switching(folder) as switch:
        for name in run_of(text):
            (switch.new / name).write_text(text)
        switch.replace(NAMES, commit)


def refuse(*arguments, **options):
    raise PermissionError("not allowed")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "output").mkdir()
    for name, text in OLD.items():
        (tmp_path / "output" / name).write_text(text)
    return tmp_path / "output"


def test_a_kill_at_any_rename_leaves_one_run_and_the_next_build_tidies_up(folder, monkeypatch):
    rename, numbers, killed, commits = Path.replace, count(), [], []

    def keep_the_state(path, target):
        copy = shutil.copytree(folder, folder.with_name(str(next(numbers))), symlinks=True)
        killed.append((copy, bool(commits)))
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", keep_the_state)
        publish(folder, "new", lambda: commits.append(1))

    states = [shown(copy) for copy, _ in killed]
    assert all(state in (OLD, run_of("new")) for state in states)
    assert OLD in states
    assert run_of("new") in states
    assert all(shown(copy) == OLD for copy, is_recorded in killed if not is_recorded)
    for copy, _ in killed:
        publish(copy, "next")
        assert shown(copy) == run_of("next")
        assert not any(path.is_symlink() for path in copy.iterdir())


def test_a_record_that_cannot_be_written_publishes_nothing(folder):
    with pytest.raises(PermissionError):
        publish(folder, "new", refuse)

    assert shown(folder) == OLD
    assert not any(path.is_symlink() for path in folder.iterdir())


def test_a_second_build_waits_for_the_first(folder):
    second = threading.Thread(target=publish, args=(folder, "second"))

    def start_second():
        second.start()
        second.join(0.3)
        assert second.is_alive()

    publish(folder, "first", start_second)
    second.join()
    assert shown(folder) == run_of("second")


def test_a_file_system_without_links_gets_the_new_run(folder, monkeypatch):
    monkeypatch.setattr(Path, "symlink_to", refuse)
    publish(folder, "new")
    assert shown(folder) == run_of("new")


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_held_open_as_on_windows_changes_and_records_nothing(folder, monkeypatch, has_links):
    commits = []
    if not has_links:
        monkeypatch.setattr(Path, "symlink_to", refuse)
    monkeypatch.setattr(
        Path,
        "replace",
        lambda a, b: refuse() if b == folder / "shortlist.csv" else os.rename(a, b),  # noqa: PTH104
    )
    with pytest.raises(PermissionError):
        publish(folder, "new", lambda: commits.append(1))

    assert shown(folder) == OLD
    assert commits == []
