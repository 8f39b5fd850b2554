"""The record as two tables in the user's database: its rows, and a list of its dates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from shlex import quote
from typing import Any, Self

import pyarrow as pa

from churn_ml.database.schema import Schema
from churn_ml.database.tables import Addition, Change, Counted, Table
from churn_ml.errors import ChurnError
from churn_ml.log import log
from churn_ml.record.interface import Companion, Entry, Record
from churn_ml.record.layout import FORMAT_VERSION, SCHEMA, refuse_if_newer
from churn_ml.record.mark import Mark

ROWS = Table(
    "churn_record",
    SCHEMA,
    "One row per scored customer and recorded date. It cannot be rebuilt, so back it up.",
)
DATES = Table(
    "churn_record_dates",
    pa.schema(
        {
            "snapshot_date": pa.date32(),
            "format_version": pa.int32(),
            "row_count": pa.int64(),
            "build_id": pa.string(),
            "target_name": pa.string(),
            "settings": pa.string(),
        }
    ),
    "One row per recorded date. Back it up with churn_record.",
)


@dataclass(frozen=True)
class DatabaseRecord(Record):
    schema: Schema
    companion: Companion = field(default_factory=Companion)

    @property
    def place(self) -> str:
        return f"the schema {self.schema.name}"

    def dates(self) -> list[str]:
        return sorted(self._headers())

    def build_of(self, day: str) -> str:
        return str(self._headers()[day]["build_id"])

    def last_target(self) -> str | None:
        headers = self._headers()
        return headers[max(headers)]["target_name"] if headers else None

    def commit(self, entry: Entry | None, follows: date | None) -> None:
        self.append(lambda: [entry] if self._lacks(entry, follows) and entry else [])

    def append(self, choose: Callable[[], list[Entry]]) -> None:
        """In one transaction, with no other build's between the choosing and the commit."""

        def plan() -> Change:
            additions = [it for entry in choose() for it in _additions(entry)]
            return Change([], additions) + self.companion.plan()

        with self.schema.explained("record or publish"):
            self.schema.write([ROWS, DATES, *self.companion.tables], plan)

    def commit_demo(self) -> None:
        self.commit(None, None)

    def with_companion(self, make: Callable[[Schema, Record], Companion]) -> Self:
        return replace(self, companion=make(self.schema, self))

    def mark(self, day: str, target: str) -> Mark:
        return Mark(day, target, database_schema=self.schema.setting)

    def note_published(self, is_preview: bool = False) -> None:
        log.info(f"Marts in {self.place}, with the list to contact in {self.companion.crm_list}")

    def objections_to_demo(self) -> Iterator[str]:
        run = Table("churn_run", pa.schema({"is_demo": pa.bool_()}), "", is_mart=True)
        with self.schema.explained("read churn_run"):
            real = self.schema.read(run, ["is_demo"], "not is_demo") if self.schema.has(run) else []
            has_real_run = sum(map(len, real)) > 0
        if has_real_run or self.dates():
            yield (
                f"The schema {self.schema.name} holds a run on your own data, and no input is set, "
                "so the demo would replace it. Give your settings, or unset churn_database_schema."
            )

    def objections(self, folder: Record, target: str, is_recording: bool) -> Iterator[str]:
        if left_behind := sorted({*folder.dates()} - {*self.dates()}):
            yield (
                f"{folder.place} holds a recorded list of {left_behind[-1]}, which the record in "
                f"{self.place} lacks, so controls could be contacted. Move it in: python -m "
                f"churn_ml.move_record {quote(folder.place)} {quote(self.schema.setting)}. "
                "If it is of no more use, move the folder away."
            )
        if (owner := self.last_target()) not in (None, target) and not is_recording:
            yield (
                f"The schema {self.schema.name} holds the recorded list of the target {owner}, and "
                f"this is a preview on {target}. Give this target a churn_database_schema of its "
                "own."
            )

    def _headers(self) -> dict[str, dict[str, Any]]:
        columns = [name for name in DATES.schema.names if name != "settings"]
        with self.schema.explained("read the record"):
            batches = self.schema.read(DATES, columns) if self.schema.has(DATES) else []
            headers = {str(row["snapshot_date"]): row for it in batches for row in it.to_pylist()}
        for day, header in headers.items():
            refuse_if_newer(header["format_version"], f"{day} in {self.place}")
        return headers

    def _parts(self, columns: list[str], is_listed_only: bool) -> Iterator[pa.RecordBatch]:
        with self.schema.explained("read the record"):
            self._refuse_if_damaged()
            if self.dates():
                # The table gains a new format's columns only when it is next written.
                held = self.schema.columns_of(ROWS)
                yield from self.schema.read(
                    ROWS,
                    [name for name in columns if name in held],
                    "arm is not null" if is_listed_only else "true",
                )

    def _refuse_if_damaged(self) -> None:
        # In one query, so that it cannot straddle another build's commit.
        counts = [
            f"select snapshot_date, {count} as n from {self.schema.sql_name(table)} group by 1"
            for table, count in [(ROWS, "count(*)"), (DATES, "-sum(row_count)")]
            if self.schema.has(table)
        ]
        query = f"""
            select snapshot_date from ({" union all ".join(counts)}) as counts
            group by 1 having sum(n) <> 0 order by 1
        """
        for (day,) in self.schema.connection.rows(query) if counts else []:
            raise ChurnError(
                f"In {self.place}, {ROWS.name} and {DATES.name} disagree on the number of rows "
                f"for {day}. Restore both from a backup: without those rows, the customers listed "
                "on that date could be listed again."
            )


def _additions(entry: Entry) -> list[Addition]:
    """In this order, since the rows are counted as they go in."""
    rows = Counted(entry.batches)

    def header() -> Iterator[pa.RecordBatch]:
        values = [entry.day, FORMAT_VERSION, rows.count, entry.build, entry.target, entry.settings]
        yield pa.record_batch([[value] for value in values], schema=DATES.schema)

    return [Addition(ROWS, rows), Addition(DATES, header)]
