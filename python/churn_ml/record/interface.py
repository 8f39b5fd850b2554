"""What a record does and promises, wherever it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

import pyarrow as pa

from churn_ml.database.schema import Schema
from churn_ml.database.tables import Change, Table
from churn_ml.errors import ChurnError
from churn_ml.record.layout import SCHEMA, SCORE_COLUMNS, padded, upgraded
from churn_ml.record.mark import Mark


@dataclass(frozen=True)
class Entry:
    """All that is recorded for one date."""

    day: date
    rows: Callable[[], Iterable[pa.RecordBatch]]
    build: str
    settings: str
    target: str | None = None

    def batches(self) -> Iterator[pa.RecordBatch]:
        return map(upgraded, self.rows())


@dataclass(frozen=True)
class Companion:
    """What commits in the record's own transaction, so that neither is seen without the other."""

    tables: Sequence[Table] = ()
    plan: Callable[[], Change] = lambda: Change([], [])
    crm_list: str | None = None


class Record(ABC):
    @property
    @abstractmethod
    def place(self) -> str:
        """Where it is, in words that follow "the record in"."""

    @abstractmethod
    def dates(self) -> list[str]:
        """Oldest first. A record that cannot be read must not pass for an empty one."""

    @abstractmethod
    def build_of(self, day: str) -> str: ...

    @abstractmethod
    def commit(self, entry: Entry | None, follows: date | None) -> None:
        """Adds the entry, if any: all of it or nothing.

        `follows` is the newest date that the record held when it was read. If another build has
        recorded since, this one is refused.
        """

    @abstractmethod
    def commit_demo(self) -> None:
        """The demo adds no entry, and has not read the record."""

    @abstractmethod
    def with_companion(self, make: Callable[[Schema, Record], Companion]) -> Self:
        """The same record, such that a commit also publishes beside it, if it has room for that."""

    @abstractmethod
    def mark(self, day: str, target: str) -> Mark:
        """What ties an output folder to this record."""

    @abstractmethod
    def note_published(self, is_preview: bool = False) -> None:
        """Follows a commit, once the output folder shows the run."""

    def objections(self, folder: Record, target: str, is_recording: bool) -> Iterator[str]:
        """Why a build may not publish where the record is. `folder` is that of churn_record_dir."""
        return iter(())

    def objections_to_demo(self) -> Iterator[str]:
        return iter(())

    def unpublished_lists(self) -> Iterator[str]:
        """What to do about a list that was recorded by a build that died before publishing it."""
        return iter(())

    @abstractmethod
    def _parts(self, columns: list[str], is_listed_only: bool) -> Iterator[pa.RecordBatch]:
        """Less any of the columns that an older format lacks."""

    def scores(self) -> Iterator[pa.Table]:
        parts = self._parts(SCORE_COLUMNS, is_listed_only=False)
        return (pa.table(padded(part, SCORE_COLUMNS)) for part in parts)

    def listings(self) -> Iterator[pa.Table]:
        return map(pa.table, map(upgraded, self._parts(SCHEMA.names, is_listed_only=True)))

    def has_had(self, day: str | None) -> bool:
        """That date or, without one, any."""
        return day in self.dates() if day else bool(self.dates())

    def _lacks(self, entry: Entry | None, follows: date | None) -> bool:
        """Whether the entry is still to be added. Raises if the build may not go on."""
        newest = max(self.dates(), default="")
        # `dbt retry` comes back here when only the publishing failed.
        if entry and newest == str(entry.day) and self.build_of(newest) == entry.build:
            return False
        if newest != str(follows or ""):
            raise ChurnError(
                f"The record in {self.place} changed while this build ran, so its list may "
                "break the cooldown. Nothing was recorded or published. Run the build again."
            )
        if entry and follows and entry.day <= follows:
            raise ChurnError(f"Refusing to record {entry.day}, which is not after {follows}.")
        return entry is not None
