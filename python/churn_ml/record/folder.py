"""Reads the record's folder, and adds to it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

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
PART_ROWS = 1_000_000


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
    ) -> None:
        """All or nothing. `follows` is the newest date that the record held when it was read."""
        path = self.directory / f"{day}.parquet"
        metadata = {VERSION_KEY: str(FORMAT_VERSION), BUILD_KEY: build, SETTINGS_KEY: settings}
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            with FileLock(self.directory / ".lock"):
                # `dbt retry` comes back here when only the publishing failed.
                if self.entries()[-1:] == [path] and _build_of(path) == build:
                    return
                self._refuse_unless_next(day, follows)
                _write(path, rows, SCHEMA.with_metadata(metadata))
        except OSError as error:
            raise ChurnError(
                f"Cannot write the record in {self.directory}: {error}. Nothing was published. "
                "Free the folder, or check churn_record_dir."
            ) from None

    def _parts(self, columns: list[str]) -> Iterator[pa.Table]:
        for path in self.entries():
            with _opened(path) as entry:
                for batch in entry.iter_batches(PART_ROWS, columns=columns):
                    yield pa.Table.from_batches([batch])

    def _refuse_unless_next(self, day: date, follows: date | None) -> None:
        newest = max((path.stem for path in self.entries()), default="")
        if newest != str(follows or "") or newest >= str(day):
            raise ChurnError(
                f"The record in {self.directory} changed while this build ran, so its list may "
                "break the cooldown. Nothing was recorded or published. Run the build again."
            )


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
    """Aside, then to disk, then renamed: whenever it is killed, the file is whole or absent."""
    unfinished = path.with_name(".unfinished")
    with unfinished.open("wb") as file:
        with pq.ParquetWriter(file, schema, compression="zstd", write_page_checksum=True) as writer:
            for batch in rows:
                writer.write_batch(batch.select(schema.names).cast(schema))
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
