"""Tiny runs, published to a database without dbt."""

from datetime import date, timedelta
from functools import partial

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from churn_ml.database.schema import opened
from churn_ml.publishing.database import Mart
from churn_ml.publishing.schema import outputs
from churn_ml.publishing.stored_model import Training
from churn_ml.record import DatabaseRecord, Entry
from support.builds import PROJECT

VERSION_1 = PROJECT / "tests" / "weekly" / "record_v1"
AWKWARD = 'It\'s a \\ "note"; -- 100% $$\nof two lines.'


def day_of(week):
    return date(2024, 1, 1) + timedelta(weeks=week - 1) if week else None


def entry_of(week, build="a build"):
    rows = pq.read_table(VERSION_1 / "2024-01-01.parquet")
    days = pa.array([day_of(week)] * len(rows))
    rows = rows.set_column(1, "snapshot_date", days)
    return Entry(day_of(week), rows.to_batches, build, "{}", "prod")


def publish(schema, run, entry=None, follows=None, marts=None, is_trained=True):
    """Every table of the run holds its number. `marts` adds or replaces some, as {name: query}."""
    queries = {
        "churn_run": f"select {run} as run, false as is_demo",
        "churn_shortlist": f"select {run} as run, unnest(['contact', 'control']) as arm",
    } | (marts or {})
    described = [
        Mart(name, f"({query})", AWKWARD, "run", {"run": f"Run {AWKWARD}"})
        for name, query in queries.items()
    ]
    training = Training({"model": f"(select {run} as run)"}, is_trained)
    with opened(schema) as database, duckdb.connect() as warehouse:
        companion = partial(outputs, warehouse, described, training, entry is None)
        DatabaseRecord(database).with_companion(companion).commit(entry, follows)
