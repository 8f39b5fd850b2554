"""Brings the record into the warehouse, and adds this build to it."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa

from churn_ml.log import log
from churn_ml.record import Record
from churn_ml.record.layout import SCHEMA, SCORE_COLUMNS
from churn_ml.steps.engine import Relation, Rows, arrow_batches, json_column, records, stacked


def read_scores(settings: Relation) -> Rows:
    return _read(settings, Record.scores, SCORE_COLUMNS)


def read_listings(settings: Relation) -> Rows:
    return _read(settings, Record.listings, SCHEMA.names)


def record_if_new(settings: Relation, recording: Relation, new_entry: Relation) -> None:
    for build in records(recording, "record_status = 'new'"):
        record = _record(settings)
        follows, given = build["newest_recorded_date"], records(settings)[0]["settings"]
        record.add(
            build["as_of_date"],
            arrow_batches(new_entry, "customer_id"),
            follows=follows,
            build=build["build_id"],
            settings=given,
        )
        which = f"after {follows}" if follows else "as the first date of a new record"
        log.info(f"Recorded {build['as_of_date']} {which}, in {record.directory.resolve()}")


def _record(settings: Relation) -> Record:
    return Record(Path(json_column(settings, "settings")["record_dir"]).expanduser())


def _read(
    settings: Relation, parts: Callable[[Record], Iterable[pa.Table]], columns: list[str]
) -> Rows:
    """The demo's customers are nobody's, so it reads no record."""
    found = parts(_record(settings)) if records(settings, "not is_demo") else []
    return stacked(settings, found, pa.schema(map(SCHEMA.field, columns)))
