"""Times loading an event log from PostgreSQL, against the driver's own fetch of the same rows.

It makes and drops the schema churn_benchmark in the database at $CHURN_DATABASE_URL.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import inputs
import pyarrow.parquet as pq
from adbc_driver_postgresql import dbapi
from builds import measure, print_table, warehouse

from churn_ml.reading import DatabaseTable, Input, read_input

SCHEMA = "churn_benchmark"
# By the name of a table of the log, its columns there.
LOGS = {
    "numeric_amounts": "customer_id, event_at::timestamptz, amount::numeric(10, 2)",
    "double_amounts": "customer_id, event_at, amount",
}


def run(statement: str) -> None:
    with connect() as connection, connection.cursor() as cursor:
        cursor.executescript(statement)


def connect() -> dbapi.Connection:
    return dbapi.connect(os.environ["CHURN_DATABASE_URL"], autocommit=True)


@contextmanager
def logs_in_database(customers: int) -> Iterator[None]:
    run(f"create schema {SCHEMA}")
    try:
        with TemporaryDirectory() as folder, connect() as connection, connection.cursor() as cursor:
            path = inputs.save(inputs.events(customers), Path(folder, "log.parquet"))
            rows = cursor.adbc_ingest("log", pq.read_table(path), db_schema_name=SCHEMA)
        print(f"{rows:,} events\n")
        for name, columns in LOGS.items():
            run(f"create table {SCHEMA}.{name} as select {columns} from {SCHEMA}.log")
            run(f"vacuum freeze {SCHEMA}.{name}")
        yield
    finally:
        run(f"drop schema {SCHEMA} cascade")


def fetch(table: str) -> None:
    with connect() as connection, connection.cursor() as cursor:
        cursor.execute(f"select * from {table}").fetch_arrow_table()


def load(table: str, memory_limit: str = "5GB", is_written: bool = True) -> None:
    """What base_churn__events does: it fetches, checks and types, and dbt writes the result."""
    with TemporaryDirectory() as folder, warehouse(Path(folder, "scratch.duckdb")) as session:
        session.execute(f"set memory_limit = '{memory_limit}'")
        session.register("model", read_input(session, Input("churn_events", DatabaseTable(table))))
        if is_written:
            session.execute("create table events as from model")


STEPS: dict[str, Callable[[str], None]] = {
    "the driver's fetch": fetch,
    "into DuckDB, checked": partial(load, is_written=False),
    "and written to the warehouse": load,
    "the same, within 200MB": partial(load, memory_limit="200MB"),
}


def time_step(step: str, table: str) -> None:
    """In a process of its own, for its peak memory. Importing is not timed."""
    wall, cpu = time.perf_counter(), time.process_time()
    STEPS[step](f"{SCHEMA}.{table}")
    costs = [time.perf_counter() - wall, time.process_time() - cpu]
    # Linux's own count, since getrusage starts from the parent's peak.
    status = Path("/proc/self/status").read_text()
    print(json.dumps([*costs, int(status.split("VmHWM:")[1].split()[0]) / 2**20]))


def compare(table: str, repeats: int) -> None:
    costs: dict[str, list[list[float]]] = {step: [] for step in STEPS}
    # In turns, so that a busy spell slows them alike.
    for step in [*STEPS] * repeats:
        cost = measure([sys.executable, __file__, "--time", step, table])
        costs[step].append(json.loads(cost.log.splitlines()[-1]))
    medians = {step: [median(it) for it in zip(*runs, strict=True)] for step, runs in costs.items()}
    print_table(
        [
            {
                table: step,
                "seconds": wall,
                "times the fetch": wall / medians["the driver's fetch"][0],
                "client CPU seconds": cpu,
                "peak GB": gigabytes,
            }
            for step, (wall, cpu, gigabytes) in medians.items()
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=193_500)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--time", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.time:
        time_step(*arguments.time)
    else:
        with logs_in_database(arguments.customers):
            for table in LOGS:
                compare(table, arguments.repeats)


if __name__ == "__main__":
    main()
