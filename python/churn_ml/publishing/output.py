"""Builds every output file aside, then renames each into place."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.errors import ChurnError
from churn_ml.publishing.database import Mart, rows, write_database
from churn_ml.publishing.exports import PREVIEW, SHORTLIST, write_metrics, write_shortlist
from churn_ml.publishing.headline import headline
from churn_ml.publishing.weekly import weekly_lines
from churn_ml.report import write_evaluation, write_report

DATABASE = "marts.duckdb"
# Marks a folder whose shortlist.csv is the real list. It stays when a CRM takes that file away.
RECORDED_MARK = ".recorded"


@dataclass(frozen=True)
class Published:
    files: list[str]
    headline: list[str]


def publish(warehouse: DuckDBPyConnection, marts: Sequence[Mart], directory: Path) -> Published:
    """A rename is atomic and needs no lock: a reader keeps the run that it has open."""
    # Inside the output folder, because a rename cannot cross file systems.
    staging = directory / ".unpublished"
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        write_database(warehouse, marts, staging / DATABASE)
        with duckdb.connect(staging / DATABASE, read_only=True) as published:
            is_recorded = bool(rows(published, "from churn_run where record_status <> 'preview'"))
            is_kept = not is_recorded and (directory / RECORDED_MARK).exists()
            exports = _exports(PREVIEW if is_kept else SHORTLIST)
            for name, write in exports.items():
                write(published, staging / name)
            lines = headline(published) + weekly_lines(published)
        if is_recorded:
            (directory / RECORDED_MARK).touch()
        if is_kept:
            lines.append(f"{SHORTLIST} is kept for recorded builds. This list is in {PREVIEW}.")
        else:
            (directory / PREVIEW).unlink(missing_ok=True)
        files = [*exports, DATABASE]
        # A log left by a client that wrote to the old file would be replayed into the new one.
        (directory / f"{DATABASE}.wal").unlink(missing_ok=True)
        for name in files:
            (staging / name).replace(directory / name)
    except OSError as error:
        raise ChurnError(
            f"Cannot write to {directory}: {error}. Free it, or set churn_output_dir elsewhere."
        ) from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return Published(files, lines)


def _exports(list_file: str) -> dict[str, Callable[[DuckDBPyConnection, Path], None]]:
    """Each is drawn from the published database alone, so it cannot disagree with it."""
    return {
        list_file: write_shortlist,
        "metrics.json": write_metrics,
        "report.html": partial(write_report, list_file=list_file),
        "evaluation.png": write_evaluation,
    }
