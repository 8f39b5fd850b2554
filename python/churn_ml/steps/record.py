"""Brings the record into the warehouse, and checks that it goes with the output folder."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa

from churn_ml.publishing import owner
from churn_ml.record import Record
from churn_ml.record.layout import SCHEMA, SCORE_COLUMNS
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, Rows, json_column, records, stacked
from churn_ml.steps.gates import FINDING, findings


def read_scores(settings: Relation) -> Rows:
    return _read(settings, Record.scores, SCORE_COLUMNS)


def read_listings(settings: Relation) -> Rows:
    return _read(settings, Record.listings, SCHEMA.names)


def record_of(settings: Relation) -> Record:
    return Record(_folder(settings, "record_dir"))


def output_of(settings: Relation) -> Path:
    return _folder(settings, "output_dir")


@returns(FINDING)
def check_output(settings: Relation, recording: Relation) -> pa.Table:
    """The findings of gate_churn__output."""
    (build,), (dates,) = records(settings), records(recording)
    directory, record = output_of(settings), record_of(settings)
    is_recording = dates["record_status"] != "preview"
    if build["is_demo"]:
        return findings(("error", "demo", text) for text in owner.objections_to_demo(directory))

    objections = owner.objections(directory, record, build["target_name"], is_recording)
    found = [("error", "churn_output_dir", text) for text in objections]
    if (day := owner.unpublished_date(record)) and dates["record_status"] != "repeat":
        message = (
            f"The list of {day} was recorded, but its build died before publishing it, so its "
            f"customers count as contacted. To publish it, record with churn_as_of: {day}. "
            f"To take it back, remove {record.path_of(day)}."
        )
        found.append(("error" if is_recording else "warning", "churn_record_dir", message))
    return findings(found)


def _folder(settings: Relation, name: str) -> Path:
    return Path(json_column(settings, "settings")[name]).expanduser()


def _read(
    settings: Relation, parts: Callable[[Record], Iterable[pa.Table]], columns: list[str]
) -> Rows:
    """The demo's customers are nobody's, so it reads no record."""
    found = parts(record_of(settings)) if records(settings, "not is_demo") else []
    return stacked(settings, found, pa.schema(map(SCHEMA.field, columns)))
