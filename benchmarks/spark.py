"""Builds on both engines, and compares the results, the times and what Spark shuffled.

Spark runs as a 2 GB driver and two executors of one core each, all on this machine.
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import duckdb
import inputs
import public_data
import pyspark
from builds import Build, build, print_table

EXECUTOR_MEGABYTES = 1280
LARGE_LOG_CUSTOMERS = 200_000
KEYS = ["customer_id", "snapshot_date", "split", "churned"]


def build_on_spark(folder: Path, settings: dict[str, Any]) -> Build:
    # Workers write under SPARK_HOME, which would be inside site-packages.
    home = folder / "home"
    for path in (home / "conf", folder / "events"):
        path.mkdir(parents=True)
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(Path(pyspark.__file__).parent / name)
    (home / "conf" / "spark-defaults.conf").write_text(f"""
        spark.executor.memory {EXECUTOR_MEGABYTES}m
        spark.eventLog.enabled true
        spark.eventLog.dir {folder / "events"}
        spark.eventLog.compress false
        spark.eventLog.rolling.enabled false
    """)
    os.environ.update(
        SPARK_HOME=str(home),
        SPARK_SCALA_VERSION="2.13",
        CHURN_SPARK_MASTER=f"local-cluster[2,1,{EXECUTOR_MEGABYTES}]",
        CHURN_SPARK_DIR=str(folder),
    )
    return build(folder, settings, "--target", "spark")


def compare(on_duckdb: Build, on_spark: Build) -> dict[str, Any]:
    def both(table: str) -> tuple[str, str]:
        return table, f"read_parquet('{on_spark.folder}/tables/churn.db/{table}/*.parquet')"

    with duckdb.connect(on_duckdb.folder / "warehouse.duckdb", read_only=True) as warehouse:

        def value(query: str) -> Any:
            return warehouse.sql(query).fetchall()[0][0]

        ours, theirs = both("churn_examples")
        examples = warehouse.table(ours)
        gaps = [
            f'abs(a."{name}"::double - b."{name}"::double), '
            f'((a."{name}" is null) <> (b."{name}" is null))::int'
            if type.id not in ("varchar", "boolean")
            else f'(a."{name}" is distinct from b."{name}")::int'
            for name, type in zip(examples.columns, examples.types, strict=True)
            if name not in KEYS
        ]
        same_keys = " and ".join(f"a.{key} is not distinct from b.{key}" for key in KEYS)
        joined = f"{ours} as a full join {theirs} as b on {same_keys}"
        listed, also_listed = both("churn_shortlist")
        return {
            "examples": value(f"select count(*) from {ours}"),
            "with another customer, split or label": value(
                f"select count(*) from {joined} where a.split is null or b.split is null"
            ),
            "largest feature gap": value(f"select max(greatest({', '.join(gaps)})) from {joined}"),
            "test AUC, DuckDB": f"{on_duckdb.tested()['roc_auc']:.6f}",
            "test AUC, Spark": f"{on_spark.tested()['roc_auc']:.6f}",
            "share of shortlist in common": value(f"""
                select count(*) filter (a.arm = b.arm) / count(*)
                from {listed} as a full join {also_listed} as b using (customer_id)
            """),
            "seconds, DuckDB": on_duckdb.cost.seconds,
            "seconds, Spark": on_spark.cost.seconds,
        }


def work_by_model(on_spark: Build) -> list[dict[str, Any]]:
    """From Spark's event log: the total, then the models that shuffle most."""
    models: dict[int, str] = {}
    work: dict[str, Counter[str]] = {}
    with next((on_spark.folder / "events").glob("app-*")).open() as events:
        for event in map(json.loads, events):
            if event["Event"] == "SparkListenerJobStart":
                node = event["Properties"].get("spark.job.description", "other")
                models |= dict.fromkeys(event["Stage IDs"], node.split(".")[-1])
            elif task := event.get("Task Metrics"):
                measured = {
                    "shuffled MB": task["Shuffle Write Metrics"]["Shuffle Bytes Written"] / 1e6,
                    "written MB": task["Output Metrics"]["Bytes Written"] / 1e6,
                    "MB to the driver": task["Result Size"] / 1e6,
                    "task seconds": task["Executor Run Time"] / 1e3,
                }
                for name in ("all", models[event["Stage ID"]]):
                    work.setdefault(name, Counter()).update(measured)
    most_first = sorted(work.items(), key=lambda item: -item[1]["shuffled MB"])
    return [{"model": name, **totals} for name, totals in most_first[:9]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", choices=["demo", "online_retail", "s_mobile", "large"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="public data")
    parser.add_argument("--log", type=Path, help="a Parquet log for `large`; else one is generated")
    parser.add_argument("--as-of", default=inputs.AS_OF, help="that log's churn_as_of")
    arguments = parser.parse_args()
    data = arguments.data.resolve()

    def settings(case: str, folder: Path) -> dict[str, Any]:
        if case == "large":
            log = arguments.log or inputs.save(
                inputs.events(LARGE_LOG_CUSTOMERS), folder / "log.parquet"
            )
            return {"churn_events": str(Path(log).resolve()), "churn_as_of": arguments.as_of}
        small = {"demo": {}, "s_mobile": public_data.s_mobile(data)} | public_data.real_logs(data)
        return small[case]

    for case in arguments.cases:
        with tempfile.TemporaryDirectory() as name:
            given = settings(case, Path(name))
            on_duckdb = build(Path(name, "duckdb"), given)
            on_spark = build_on_spark(Path(name, "spark"), given)
            print_table([{"input": case} | compare(on_duckdb, on_spark)])
            print_table(work_by_model(on_spark))
            print(f"dbt's process peaked at {on_spark.cost.gigabytes:.1f} GB.")
            print(f"Slowest on Spark, in seconds: {on_spark.slowest_nodes(6)}\n", flush=True)


if __name__ == "__main__":
    main()
