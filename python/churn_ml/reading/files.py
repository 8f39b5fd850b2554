"""Finds the files that a path or glob names, and opens each by its content."""

import glob
import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from churn_ml.reading.delimited import open_delimited
from churn_ml.reading.inputs import Input
from churn_ml.reading.json_files import is_json, open_json
from churn_ml.reading.parquet import read_parquet
from churn_ml.reading.plain_events import read_plain_events
from churn_ml.reading.sheets import Sheet
from churn_ml.reading.staging import stage_sheets
from churn_ml.reading.streams import TextFile
from churn_ml.reading.table import Table

PARQUET_MAGIC = b"PAR1"
GZIP_MAGIC = b"\x1f\x8b"
WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_files(session: DuckDBPyConnection, input: Input, pattern: str) -> Table:
    starts = {path: _first_bytes(input, path) for path in _find_files(input, pattern)}
    others = [path for path, start in starts.items() if start != PARQUET_MAGIC]
    if not others:
        return read_parquet(
            session, input, list(starts), is_glob=not Path(pattern).expanduser().is_file()
        )
    if len(others) < len(starts):
        raise input.error(f"{pattern} matches Parquet files and also {others[0]}. Narrow it.")
    sheets = _open_sheets(session, input, starts)
    return read_plain_events(session, input, sheets) or stage_sheets(session, input, sheets)


def _find_files(input: Input, pattern: str) -> list[Path]:
    if re.match(r"\w{2,}://", pattern):
        raise input.error("URLs are not read. Download the file and give its path.")
    path = Path(pattern).expanduser()
    if path.is_dir():
        raise input.error(f"{pattern} is a folder. Name its files, as in {path / '*.csv'}.")
    # `Path.glob` takes no absolute pattern.
    names = [str(path)] if path.exists() else glob.glob(str(path), recursive=True)  # noqa: PTH207
    # Excel keeps a lock file, named ~$..., beside an open workbook.
    paths = [it for it in map(Path, sorted(names)) if it.is_file() and not it.name.startswith("~$")]
    if not paths:
        raise input.error(f"no file matches {pattern}. Relative paths start from {Path.cwd()}.")
    return paths


def _first_bytes(input: Input, path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4)
    except OSError as error:
        raise input.error(f"{path} cannot be opened: {error.strerror}.") from None


def _open_sheets(
    session: DuckDBPyConnection, input: Input, starts: dict[Path, bytes]
) -> list[Sheet]:
    sheets, records = {}, []
    for path, start in starts.items():
        if start in WORKBOOK_MAGIC:
            from churn_ml.reading.workbooks import open_workbook

            sheets[path] = open_workbook(input, path)
            continue
        file = TextFile(input, path, is_gzip=start.startswith(GZIP_MAGIC))
        file.check_whole()
        if is_json(file):
            records.append(file)
        else:
            sheets[path] = open_delimited(file)
    sheets.update(zip((it.path for it in records), open_json(session, records), strict=True))
    return [sheets[path] for path in starts]
