"""Whose an output folder is, so that no other data, target or record takes it over."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from churn_ml.publishing.exports import METRICS
from churn_ml.record import DatabaseRecord, FolderRecord, Record

# Marks a folder whose shortlist.csv is the real list. It stays when a CRM takes that file away.
MARK = ".recorded"


@dataclass(frozen=True)
class Mark:
    """The last recorded build that published to a folder. An empty file says only that one did."""

    date: str | None = None
    target: str | None = None
    record_dir: str | None = None
    database_schema: str | None = None

    @classmethod
    def new(cls, day: str, target: str, record: Record) -> Self:
        if isinstance(record, DatabaseRecord):
            return cls(day, target, database_schema=record.schema.setting)
        return cls(day, target, record_dir=record.place)

    @classmethod
    def of(cls, directory: Path) -> Self | None:
        path = directory / MARK
        return cls(**json.loads(path.read_bytes() or "{}")) if path.exists() else None

    def write(self, directory: Path) -> None:
        (directory / MARK).write_text(json.dumps(asdict(self)), encoding="utf-8")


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


def unpublished_date(record: FolderRecord) -> str | None:
    """The newest recorded date, if its build died before its list was in place."""
    last = record.last_entry()
    if not last or last.is_published or not record.path_of(last.date).exists():
        return None
    mark = Mark.of(Path(last.output_dir))
    return None if mark and mark.date == last.date else last.date
