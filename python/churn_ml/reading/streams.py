"""Opens a text file that may be gzipped."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from churn_ml.reading.inputs import Input
from churn_ml.reading.sql import path_literal

CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class TextFile:
    input: Input
    path: Path
    is_gzip: bool = False

    @contextmanager
    def open(self) -> Iterator[io.BufferedIOBase]:
        try:
            with gzip.open(self.path) if self.is_gzip else self.path.open("rb") as file:
                yield file
        except (OSError, EOFError, zlib.error) as error:
            raise self.input.error(f"{self.path} cannot be read: {error}. Save it again.") from None

    def head(self, size: int) -> bytes:
        with self.open() as file:
            return file.read(size)

    def check_whole(self) -> None:
        """DuckDB verifies neither a gzip's checksum nor its length."""
        if self.is_gzip:
            with self.open() as file:
                while file.read(CHUNK_BYTES):
                    pass

    @property
    def arguments(self) -> str:
        """SQL that gives a DuckDB reader this file, and nothing that its folders say."""
        compression = "gzip" if self.is_gzip else "uncompressed"
        return (
            f"{path_literal(self.path)}, compression = '{compression}', hive_partitioning = false"
        )
