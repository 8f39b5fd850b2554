"""What a record does and promises, wherever it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

import pyarrow as pa

from churn_ml.errors import ChurnError
from churn_ml.record.layout import SCHEMA, SCORE_COLUMNS


@dataclass(frozen=True)
class Entry:
    """All that is recorded for one date."""

    day: date
    rows: Callable[[], Iterable[pa.RecordBatch]]
    build: str
    settings: str
    target: str | None = None

    def batches(self) -> Iterator[pa.RecordBatch]:
        return (batch.select(SCHEMA.names).cast(SCHEMA) for batch in self.rows())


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
    def _parts(self, columns: list[str], is_listed_only: bool) -> Iterator[pa.RecordBatch]: ...

    def scores(self) -> Iterator[pa.Table]:
        return map(pa.table, self._parts(SCORE_COLUMNS, is_listed_only=False))

    def listings(self) -> Iterator[pa.Table]:
        return map(pa.table, self._parts(SCHEMA.names, is_listed_only=True))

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
