"""The record as a folder, with one Parquet file for each date."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Self

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from churn_ml.database.schema import Schema
from churn_ml.disk import put_in_place
from churn_ml.errors import ChurnError
from churn_ml.record.interface import Companion, Entry, Record
from churn_ml.record.layout import (
    BUILD_KEY,
    FORMAT_VERSION,
    FORMATS,
    SCHEMA,
    SETTINGS_KEY,
    VERSION_KEY,
    refuse_if_newer,
)
from churn_ml.record.mark import Mark

ENTRY_NAMES = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].parquet"
LAST_ENTRY = ".last_entry"
PART_ROWS = 1_000_000


@dataclass(frozen=True)
class LastEntry:
    """What was last added, and whether its list reached the output folder."""

    date: str
    output_dir: str
    is_published: bool


@dataclass(frozen=True)
class FolderRecord(Record):
    directory: Path
    output_dir: Path = Path()
    """Where the list of a new entry goes."""

    @property
    def place(self) -> str:
        return str(self.directory.resolve())

    def entries(self) -> list[Path]:
        """Oldest first. A folder that cannot be read must not pass for an empty record."""
        try:
            return sorted(path for path in self.directory.iterdir() if path.match(ENTRY_NAMES))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise ChurnError(
                f"Cannot read the record in {self.directory}: {error}. Check churn_record_dir."
            ) from None

    def path_of(self, day: date | str) -> Path:
        return self.directory / f"{day}.parquet"

    def last_entry(self) -> LastEntry | None:
        path = self.directory / LAST_ENTRY
        return LastEntry(**json.loads(path.read_bytes())) if path.exists() else None

    def dates(self) -> list[str]:
        return [path.stem for path in self.entries()]

    def build_of(self, day: str) -> str:
        return self.entry(day).build

    def entry(self, day: str) -> Entry:
        path = self.path_of(day)

        def rows() -> Iterator[pa.RecordBatch]:
            with _opened(path) as file:
                yield from file.iter_batches(PART_ROWS)

        with _opened(path) as file:
            metadata = file.schema_arrow.metadata
        build, settings = metadata[BUILD_KEY].decode(), metadata[SETTINGS_KEY].decode()
        return Entry(date.fromisoformat(day), rows, build, settings)

    def has_had(self, day: str | None) -> bool:
        """A list that was taken back counts."""
        last = self.last_entry()
        return super().has_had(day) or (last is not None and day in (None, last.date))

    def commit(self, entry: Entry | None, follows: date | None) -> None:
        if entry is None:
            self._lacks(entry, follows)
            return
        metadata = {
            VERSION_KEY: str(FORMAT_VERSION),
            BUILD_KEY: entry.build,
            SETTINGS_KEY: entry.settings,
        }
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            with FileLock(self.directory / ".lock"):
                if self._lacks(entry, follows):
                    unfinished = self.directory / ".unfinished"
                    _write(unfinished, entry.batches(), SCHEMA.with_metadata(metadata))
                    output_dir = str(self.output_dir.resolve())
                    self._note(LastEntry(str(entry.day), output_dir, is_published=False))
                    put_in_place(unfinished, self.path_of(entry.day))
        except OSError as error:
            raise ChurnError(
                f"Cannot write the record in {self.directory}: {error}. Nothing was published. "
                "Free the folder, or check churn_record_dir."
            ) from None

    def commit_demo(self) -> None:
        pass

    def with_companion(self, make: Callable[[Schema, Record], Companion]) -> Self:
        return self

    def mark(self, day: str, target: str) -> Mark:
        return Mark(day, target, record_dir=self.place)

    def unpublished_date(self) -> str | None:
        """The newest recorded date, if its build died before its list was in place."""
        last = self.last_entry()
        if not last or last.is_published or not self.path_of(last.date).exists():
            return None
        mark = Mark.of(Path(last.output_dir))
        return None if mark and mark.date == last.date else last.date

    def unpublished_lists(self) -> Iterator[str]:
        if day := self.unpublished_date():
            yield (
                f"The list of {day} was recorded, but its build died before publishing it, so its "
                f"customers count as contacted. To publish it, record with churn_as_of: {day}. "
                f"To take it back, remove {self.path_of(day)}."
            )

    def note_published(self, is_preview: bool = False) -> None:
        last = self.last_entry()
        # The list is out, and the mark in its folder says so too.
        with suppress(OSError):
            if last and not last.is_published and not is_preview:
                self._note(replace(last, is_published=True))

    def _note(self, last: LastEntry) -> None:
        unfinished = self.directory / f"{LAST_ENTRY}.unfinished"
        unfinished.write_text(json.dumps(asdict(last)), encoding="utf-8")
        put_in_place(unfinished, self.directory / LAST_ENTRY)

    def _parts(self, columns: list[str], is_listed_only: bool) -> Iterator[pa.RecordBatch]:
        for path in self.entries():
            with _opened(path) as file:
                held = [name for name in columns if name in file.schema_arrow.names]
                for batch in file.iter_batches(PART_ROWS, columns=held):
                    yield batch.filter(batch["arm"].is_valid()) if is_listed_only else batch


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as entry:
            version = int((entry.schema_arrow.metadata or {}).get(VERSION_KEY, 0))
            refuse_if_newer(version, str(path))
            if version not in FORMATS or not entry.schema_arrow.equals(FORMATS[version]):
                raise ValueError("it is not as churn wrote it")
            yield entry
    except (OSError, ValueError, pa.ArrowException) as error:
        raise ChurnError(
            f"Cannot read {path}: {error}. Restore it from a backup: without it, the customers "
            "listed on that date could be listed again."
        ) from None


def _write(path: Path, rows: Iterable[pa.RecordBatch], schema: pa.Schema) -> None:
    with pq.ParquetWriter(path, schema, compression="zstd", write_page_checksum=True) as writer:
        for batch in rows:
            writer.write_batch(batch)
