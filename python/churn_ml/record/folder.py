"""Reads the record's folder, and adds to it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from churn_ml.disk import put_in_place
from churn_ml.errors import ChurnError
from churn_ml.record.layout import (
    BUILD_KEY,
    FORMAT_VERSION,
    SCHEMA,
    SCORE_COLUMNS,
    SETTINGS_KEY,
    VERSION_KEY,
)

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
class Record:
    directory: Path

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

    def has_had(self, day: str | None) -> bool:
        """That date or, without one, any. A list that was taken back counts."""
        last = self.last_entry()
        days = [path.stem for path in self.entries()] + ([last.date] if last else [])
        return day in days if day else bool(days)

    def scores(self) -> Iterator[pa.Table]:
        return self._parts(SCORE_COLUMNS)

    def listings(self) -> Iterator[pa.Table]:
        return (rows.filter(rows["arm"].is_valid()) for rows in self._parts(SCHEMA.names))

    def add(
        self,
        day: date,
        rows: Iterable[pa.RecordBatch],
        *,
        follows: date | None,
        build: str,
        settings: str,
        output_dir: Path,
    ) -> None:
        """All or nothing. `follows` is the newest date that the record held when it was read."""
        path = self.path_of(day)
        metadata = {VERSION_KEY: str(FORMAT_VERSION), BUILD_KEY: build, SETTINGS_KEY: settings}
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            with FileLock(self.directory / ".lock"):
                # `dbt retry` comes back here when only the publishing failed.
                if self.entries()[-1:] == [path] and _build_of(path) == build:
                    return
                self.refuse_unless_ends_on(follows)
                if follows and day <= follows:
                    raise ChurnError(f"Refusing to record {day}, which is not after {follows}.")
                unfinished = self.directory / ".unfinished"
                _write(unfinished, rows, SCHEMA.with_metadata(metadata))
                self._note(LastEntry(str(day), str(output_dir.resolve()), is_published=False))
                put_in_place(unfinished, path)
        except OSError as error:
            raise ChurnError(
                f"Cannot write the record in {self.directory}: {error}. Nothing was published. "
                "Free the folder, or check churn_record_dir."
            ) from None

    def note_published(self) -> None:
        last = self.last_entry()
        # The list is out, and the mark in its folder says so too.
        with suppress(OSError):
            if last and not last.is_published:
                self._note(replace(last, is_published=True))

    def refuse_unless_ends_on(self, day: date | None) -> None:
        if max((path.stem for path in self.entries()), default="") != str(day or ""):
            raise ChurnError(
                f"The record in {self.directory} changed while this build ran, so its list may "
                "break the cooldown. Nothing was recorded or published. Run the build again."
            )

    def _note(self, last: LastEntry) -> None:
        unfinished = self.directory / f"{LAST_ENTRY}.unfinished"
        unfinished.write_text(json.dumps(asdict(last)), encoding="utf-8")
        put_in_place(unfinished, self.directory / LAST_ENTRY)

    def _parts(self, columns: list[str]) -> Iterator[pa.Table]:
        for path in self.entries():
            with _opened(path) as entry:
                for batch in entry.iter_batches(PART_ROWS, columns=columns):
                    yield pa.Table.from_batches([batch])


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as entry:
            version = int((entry.schema_arrow.metadata or {}).get(VERSION_KEY, 0))
            if version > FORMAT_VERSION:
                raise ChurnError(
                    f"{path} has record format {version}, and this version of churn reads up to "
                    f"{FORMAT_VERSION}. Upgrade churn."
                )
            if not version or not entry.schema_arrow.equals(SCHEMA):
                raise ValueError("it is not as churn wrote it")
            yield entry
    except (OSError, ValueError, pa.ArrowException) as error:
        raise ChurnError(
            f"Cannot read {path}: {error}. Restore it from a backup: without it, the customers "
            "listed on that date could be listed again."
        ) from None


def _build_of(path: Path) -> str:
    with _opened(path) as entry:
        return str(entry.schema_arrow.metadata[BUILD_KEY].decode())


def _write(path: Path, rows: Iterable[pa.RecordBatch], schema: pa.Schema) -> None:
    with pq.ParquetWriter(path, schema, compression="zstd", write_page_checksum=True) as writer:
        for batch in rows:
            writer.write_batch(batch.select(schema.names).cast(schema))
