"""The versions that a run used."""

import gc
import platform
from importlib import import_module
from importlib.metadata import version

import pyarrow as pa

from churn_ml import __version__

LIBRARIES = ["dbt-core", "dbt-duckdb", "duckdb", "lightgbm", "pandas", "scikit-learn"]


def versions() -> pa.Table:
    # A broken install then fails at once, and two seconds of importing overlap with the SQL.
    for module in ["churn_ml.steps.explaining", "churn_ml.report"]:
        import_module(module)
    # Spares the last collection, as dbt exits, from walking all that.
    gc.freeze()
    listed = [f"python {platform.python_version()}"]
    listed += [f"{name} {version(name)}" for name in LIBRARIES]
    return pa.table({"churn_version": [__version__], "library_versions": [", ".join(listed)]})
