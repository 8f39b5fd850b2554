"""Brings the record into the warehouse, and checks that it goes with the output folder."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from churn_ml.database.schema import opened
from churn_ml.publishing import owner
from churn_ml.record import DatabaseRecord, FolderRecord, Record
from churn_ml.record.layout import SCHEMA, SCORE_COLUMNS
from churn_ml.steps.empty import is_empty_run, returns
from churn_ml.steps.engine import Relation, Rows, json_column, records, stacked
from churn_ml.steps.gates import FINDING, findings


def read_scores(settings: Relation) -> Rows:
    return _read(settings, Record.scores, SCORE_COLUMNS)


def read_listings(settings: Relation) -> Rows:
    return _read(settings, Record.listings, SCHEMA.names)


@contextmanager
def record_of(settings: Relation) -> Iterator[Record]:
    if name := json_column(settings, "settings")["database_schema"]:
        with opened(name) as database:
            yield DatabaseRecord(database)
    else:
        yield _record_folder(settings)


def output_of(settings: Relation) -> Path:
    return _folder(settings, "output_dir")


@returns(FINDING)
def check_output(settings: Relation, recording: Relation) -> pa.Table:
    """The findings of gate_churn__output."""
    (build,), (dates,) = records(settings), records(recording)
    directory, target = output_of(settings), build["target_name"]
    is_demo, is_recording = build["is_demo"], dates["record_status"] != "preview"
    folder = _record_folder(settings)
    with record_of(settings) as record:
        objections = list(
            record.objections_to_demo()
            if is_demo
            else record.objections(folder, target, is_recording)
        )
        # These come first: moving a record in also settles what the output folder objects to.
        if objections:
            return findings(("error", "churn_database_schema", text) for text in objections)
        if is_demo:
            return findings(("error", "demo", text) for text in owner.objections_to_demo(directory))
        found = [
            ("error", "churn_output_dir", text)
            for text in owner.objections(directory, record, target, is_recording)
        ]
        if dates["record_status"] != "repeat":
            severity = "error" if is_recording else "warning"
            found += [(severity, "churn_record_dir", text) for text in record.unpublished_lists()]
    return findings(found)


def _record_folder(settings: Relation) -> FolderRecord:
    return FolderRecord(_folder(settings, "record_dir"), output_of(settings))


def _folder(settings: Relation, name: str) -> Path:
    return Path(json_column(settings, "settings")[name]).expanduser()


def _read(
    settings: Relation, parts: Callable[[Record], Iterable[pa.Table]], columns: list[str]
) -> Rows:
    """The demo's customers are nobody's, so it reads no record."""
    types = pa.schema(map(SCHEMA.field, columns))
    if is_empty_run() or not records(settings, "not is_demo"):
        return stacked(settings, [], types)
    with record_of(settings) as record:
        return stacked(settings, parts(record), types)
