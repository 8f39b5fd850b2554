"""Builds every output file aside, then puts them all in place at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.errors import ChurnError
from churn_ml.publishing.database import Mart, write_database
from churn_ml.publishing.exports import METRICS, PREVIEW, write_metrics, write_shortlist
from churn_ml.publishing.headline import headline
from churn_ml.publishing.switch import switching
from churn_ml.record.mark import MARK, Mark
from churn_ml.report import write_evaluation, write_report
from churn_ml.report.marts import SHORTLIST

DATABASE = "marts.duckdb"


@dataclass(frozen=True)
class Published:
    files: list[str]
    headline: list[str]


def publish(
    warehouse: DuckDBPyConnection,
    marts: Sequence[Mart],
    directory: Path,
    mark: Mark | None,
    record: Callable[[], None],
) -> Published:
    """`mark` is None for a preview. `record` runs once every file is written, before any shows."""
    try:
        with switching(directory) as switch:
            is_kept = mark is None and Mark.of(directory) is not None
            list_file = PREVIEW if is_kept else SHORTLIST
            exports = _exports(list_file)
            write_database(warehouse, marts, switch.new / DATABASE)
            with duckdb.connect(switch.new / DATABASE, read_only=True) as published:
                for name, write in exports.items():
                    write(published, switch.new / name)
                lines = headline(published, list_file)
            # A log left by a client that wrote to the old file would be replayed into the new one.
            names = [f"{DATABASE}.wal", DATABASE, *exports]
            if not is_kept:
                names.append(PREVIEW)
            if mark:
                mark.write(switch.new)
                names.append(MARK)
            switch.replace(names, record)
    except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
        raise ChurnError(
            f"Cannot write to {directory}: {error}. Make room there, close any program that holds "
            "its files, or set churn_output_dir elsewhere."
        ) from None
    return Published([*exports, DATABASE], lines)


def _exports(list_file: str) -> dict[str, Callable[[DuckDBPyConnection, Path], None]]:
    """Each is drawn from the published database alone, so it cannot disagree with it."""
    return {
        list_file: write_shortlist,
        METRICS: write_metrics,
        "report.html": partial(write_report, list_file=list_file),
        "evaluation.png": write_evaluation,
    }
