"""Runs `dbt build` as a user would, from an empty warehouse, and measures it."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import yaml

PROJECT = Path(__file__).resolve().parent.parent
DBT = str(Path(sys.executable).with_name("dbt"))


def warehouse(path: Path) -> duckdb.DuckDBPyConnection:
    """A database that stores its tables as a build's warehouse does."""
    profile = yaml.safe_load((PROJECT / "profiles.yml").read_text())["churn"]["outputs"]["duckdb"]
    connection = duckdb.connect(path)
    # As dbt does it. DuckDB ignores a list of codecs that is given on connecting.
    for name, value in profile["settings"].items():
        connection.execute(f"set {name} = '{value}'")
    return connection


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float
    log: str
    cpu_seconds: float


@dataclass(frozen=True)
class Build:
    folder: Path
    cost: Cost

    def row(self, query: str) -> dict[str, Any]:
        with duckdb.connect(self.folder / "output" / "marts.duckdb", read_only=True) as marts:
            return dict(marts.sql(query).to_arrow_table().to_pylist()[0])

    def tested(self, which: str = "is_champion", split: str = "test") -> dict[str, Any]:
        return self.row(
            f"from churn_metrics where {which} and split = '{split}' and segment = 'all'"
        )

    def node_seconds(self) -> dict[str, float]:
        results = json.loads((self.folder / "target" / "run_results.json").read_text())["results"]
        return {one["unique_id"].split(".")[2]: one["execution_time"] for one in results}

    def slowest_nodes(self, count: int) -> str:
        slowest = sorted(self.node_seconds().items(), key=lambda node: -node[1])[:count]
        return ", ".join(f"{name.split('__')[-1]} {seconds:.1f}" for name, seconds in slowest)


def measure(
    command: list[str], folder: Path = PROJECT, kill_at: str | None = None, **environment: str
) -> Cost:
    """What one command costs. It must succeed, or be killed on printing `kill_at`."""
    started = time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        assert process.stdout
        log = ""
        for line in process.stdout:
            log += line
            if kill_at and kill_at in line:
                os.kill(process.pid, signal.SIGKILL)
        _, status, usage = os.wait4(process.pid, 0)
    if status != (signal.SIGKILL if kill_at else 0):
        raise SystemExit(f"{log}\nFailed: {' '.join(command)}")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 2**20, log, cpu_seconds)


def build(
    folder: Path,
    settings: dict[str, Any],
    *arguments: str,
    project: Path = PROJECT,
    kill_at: str | None = None,
) -> Build:
    folder.mkdir(parents=True, exist_ok=True)
    variables = json.dumps(settings | {"churn_output_dir": str(folder / "output")}, default=str)
    cost = measure(
        [DBT, "build", "--vars", variables, *arguments],
        project,
        kill_at,
        CHURN_WAREHOUSE=str(folder / "warehouse.duckdb"),
        DBT_TARGET_PATH=str(folder / "target"),
        DBT_LOG_PATH=str(folder / "logs"),
    )
    return Build(folder, cost)


def print_table(rows: list[dict[str, Any]]) -> None:
    def cell(value: Any) -> str:
        return f"{value:.4g}" if isinstance(value, float) else "" if value is None else str(value)

    print("| " + " | ".join(rows[0]) + " |")
    print("|" + "---|" * len(rows[0]))
    for row in rows:
        print("| " + " | ".join(map(cell, row.values())) + " |")
    print(flush=True)
