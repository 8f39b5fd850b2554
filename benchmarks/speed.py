"""Times each feature through the interface that users call, against a plain Parquet build."""

import argparse
import json
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import inputs
from builds import DBT, PROJECT, Build, build, measure, print_table, warehouse

CUSTOMERS = {"small": 2_000, "large": 170_000}
MOST_WORKBOOK_CUSTOMERS = 10_000
BASELINE = "Parquet"

Case = Callable[[Path], Build]


def cases(customers: int, data: Path) -> dict[str, Case]:
    def on(var: str, query: str, file: str, **more: Any) -> Case:
        def run(folder: Path) -> Build:
            path = str(data / file) if (data / file).exists() else inputs.save(query, data / file)
            dated = {} if var == "churn_table" else {"churn_as_of": inputs.AS_OF}
            return build(folder, {var: path} | dated | more)

        return run

    log = inputs.events(customers)
    plain = {"churn_events": inputs.save(log, data / "log.parquet"), "churn_as_of": inputs.AS_OF}

    def score_only(folder: Path) -> Build:
        build(folder, plain)
        return build(folder, plain, "--select", "tag:churn_scoring")

    every = {
        BASELINE: on("churn_events", log, "log.parquet"),
        "CSV": on("churn_events", log, "log.csv"),
        "gzip CSV": on("churn_events", log, "log.csv.gz"),
        "xlsx": on("churn_events", log, "log.xlsx"),
        "as a package": lambda folder: build(folder, plain, project=consumer(folder / "project")),
        "scoring only": score_only,
        "subscriptions": on("churn_subscriptions", inputs.subscriptions(customers), "bills.csv"),
        "table, 30 columns": on("churn_table", inputs.table(customers), "table.csv"),
        "table, 500 columns": on("churn_table", inputs.table(customers, 500), "wide.parquet"),
        "200 event types": on("churn_events", inputs.events(customers, 200), "types.parquet"),
        "a tenth from one customer": on(
            "churn_events", inputs.events(customers, heaviest_share=0.1), "heavy.parquet"
        ),
        "26-date backtest": on("churn_events", log, "log.parquet", churn_backtest_snapshots=26),
        "full search": on("churn_events", log, "log.parquet", churn_search="full"),
    }
    if customers > MOST_WORKBOOK_CUSTOMERS:
        del every["xlsx"]
    return every


def consumer(folder: Path) -> Path:
    """A project that holds nothing but the package."""
    folder.mkdir(parents=True)
    shutil.copy(PROJECT / "profiles.yml", folder)
    project = {"name": "shop", "profile": "churn", "flags": {"send_anonymous_usage_stats": False}}
    (folder / "dbt_project.yml").write_text(json.dumps(project))
    (folder / "packages.yml").write_text(json.dumps({"packages": [{"local": str(PROJECT)}]}))
    measure([DBT, "deps"], folder)
    return folder


def against_read_csv(folder: Path, path: Path) -> dict[str, Any]:
    """Each runs alone, and ends with the rows in a table on disk, stored the same way."""
    built = build(folder, {"churn_events": str(path)}, "--select", "+base_churn__events")
    with warehouse(built.folder / "plain.duckdb") as connection:
        started = time.perf_counter()
        connection.execute("create table events as from read_csv(?)", [str(path)])
        plain_seconds = time.perf_counter() - started
    seconds = built.node_seconds()["base_churn__events"]
    return {"CSV load": seconds, "read_csv": plain_seconds, "ratio": seconds / plain_seconds}


def time_cases(size: str, only: list[str] | None, scratch: Path) -> None:
    rows: list[dict[str, Any]] = []
    loads = []
    for name, case in cases(CUSTOMERS[size], scratch).items():
        if only and name not in [BASELINE, *only]:
            continue
        built = case(scratch / "build")
        rows.append(
            {
                size: name,
                "rows": built.row("from churn_run")["rows_read"],
                "seconds": built.cost.seconds,
                f"to {BASELINE}": built.cost.seconds / rows[0]["seconds"] if rows else 1,
                "GB": built.cost.gigabytes,
                "publishing and report": built.node_seconds()["churn_published"],
                "slowest nodes": built.slowest_nodes(3),
            }
        )
        if name == "CSV":
            loads.append(against_read_csv(built.folder / "load", scratch / "log.csv"))
        shutil.rmtree(built.folder)
    for table in filter(None, [rows, loads]):
        print_table(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=CUSTOMERS, default=list(CUSTOMERS))
    parser.add_argument("--only", nargs="+", metavar="CASE", help="the cases to time")
    given = parser.parse_args()
    for size in given.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            time_cases(size, given.only, Path(scratch))


if __name__ == "__main__":
    main()
