"""Loads the libraries that a run needs, and names their versions."""

import atexit
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version

import pyarrow as pa

from churn_ml import __version__
from churn_ml.errors import ChurnError
from churn_ml.scopes import shared

LIBRARIES = ["dbt-core", "dbt-duckdb", "duckdb", "lightgbm", "pandas", "scikit-learn"]
STEPS = ["backtest", "effects", "explaining", "monitoring", "publishing", "revenue", "scoring"]


def load_libraries() -> None:
    """On one thread, since two can deadlock. It overlaps with the SQL, and fails early."""
    with _collecting_rarely():
        for step in STEPS:
            try:
                import_module(f"churn_ml.steps.{step}")
            except (ImportError, OSError) as error:
                raise ChurnError(
                    f"A library that churn needs does not load ({error}). Install churn again "
                    "with: pip install ./dbt_packages/churn (in a clone of churn: make build). "
                    "On macOS, LightGBM also needs: brew install libomp"
                ) from None
    atexit.unregister(_collect_once)
    atexit.register(_collect_once)


def versions() -> pa.Table:
    listed = [f"python {platform.python_version()}"]
    listed += [f"{name} {version(name)}" for name in LIBRARIES]
    return pa.table({"churn_version": [__version__], "library_versions": [", ".join(listed)]})


@shared
@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Imports make a million objects and no garbage. Python would walk them again and again."""
    threshold = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        # Moves them to the oldest generation unwalked, unless that would thaw the host's objects.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
        gc.set_threshold(*threshold)


def _collect_once() -> None:
    """On exit, finalises whatever any model left, and spares Python several more collections."""
    gc.collect()
    gc.freeze()
