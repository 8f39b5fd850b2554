"""Whose an output folder is, so that no other data, target or record takes it over."""

from collections.abc import Iterator
from pathlib import Path

from churn_ml.publishing.exports import METRICS
from churn_ml.record import Record
from churn_ml.record.mark import MARK, Mark


def objections_to_demo(directory: Path) -> Iterator[str]:
    metrics = directory / METRICS
    if metrics.exists() and b'"is_demo": false' in metrics.read_bytes():
        yield (
            f"{directory} holds a run on your own data, and no input is set, so the demo would "
            "replace it. Give your settings (make build VARS=...), or another churn_output_dir."
        )


def objections(directory: Path, record: Record, target: str, is_recording: bool) -> Iterator[str]:
    mark = Mark.of(directory)
    if mark and not record.has_had(mark.date):
        remedy = (
            f"Check $CHURN_DATABASE_URL, and set churn_database_schema to {mark.database_schema}"
            if mark.database_schema
            else f"Mount the record, or set churn_record_dir to {mark.record_dir or 'where it is'}"
        )
        yield (
            f"{directory} holds a recorded list{f' of {mark.date}' if mark.date else ''}, which "
            f"the record in {record.place} lacks, so controls could be contacted. {remedy}. "
            f"To start a new record, delete {directory / MARK}."
        )
    if mark and mark.target not in (None, target) and not is_recording:
        yield (
            f"{directory} holds the recorded list of the target {mark.target}, and this is a "
            f"preview on {target}. Give this target a churn_output_dir of its own."
        )
