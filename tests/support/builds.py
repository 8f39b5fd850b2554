"""Runs dbt in a process of its own, and reads what it left."""

import json
import multiprocessing
import os
import re
import shutil
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

PROJECT = Path(__file__).resolve().parents[2]
PROJECT_FILES = ["dbt_project.yml", "profiles.yml", "models", "macros", "seeds", "tests/dbt"]

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(["support.warm"])


@dataclass(frozen=True)
class Build:
    folder: Path
    succeeded: bool
    log: str = field(repr=False)
    statuses: dict[str, str] = field(repr=False)

    @property
    def output(self):
        return self.folder / "output"

    @property
    def failed(self):
        return {name for name, status in self.statuses.items() if status in ("error", "fail")}

    @property
    def failed_gates(self):
        names = (re.search(r"has_no_errors_gate_churn__(\w+)_$", name) for name in self.failed)
        return {name[1] for name in names if name}

    def check(self):
        assert self.succeeded, self.log
        return self

    def warehouse(self, query):
        return _frame(self.folder / "warehouse.duckdb", query)

    def marts(self, query):
        return _frame(self.output / "marts.duckdb", query)

    def one(self, query):
        """The only row of a query on the published marts."""
        (row,) = self.marts(query).to_dict("records")
        return row


def dbt(folder, settings, *arguments, project=PROJECT, **environment):
    """`dbt build`, or the given command, with its warehouse and outputs in `folder`."""
    process = start_dbt(folder, settings, *arguments, project=project, **environment)
    process.join()
    return finished_build(folder, process.exitcode == 0)


def start_dbt(folder, settings, *arguments, project=PROJECT, **environment):
    folder.mkdir(parents=True, exist_ok=True)
    if "retry" not in arguments:
        (folder / "target" / "run_results.json").unlink(missing_ok=True)
    command = [
        *(arguments or ["build"]),
        *("--project-dir", str(project), "--profiles-dir", str(project)),
        *("--vars", json.dumps(settings, default=str), "--no-use-colors"),
    ]
    paths = {"DBT_TARGET_PATH": str(folder / "target"), "DBT_LOG_PATH": str(folder / "logs")}
    paths["CHURN_WAREHOUSE"] = str(folder / "warehouse.duckdb")
    environment.setdefault("DBT_LOG_LEVEL_FILE", "none")
    process = processes.Process(target=_run, args=(folder, command, paths | environment))
    process.start()
    return process


def finished_build(folder, succeeded):
    results = folder / "target" / "run_results.json"
    nodes = json.loads(results.read_text())["results"] if results.exists() else []
    statuses = {node["unique_id"].split(".")[2]: node["status"] for node in nodes}
    return Build(folder, succeeded, (folder / "console.txt").read_text(), statuses)


def copy_project(folder):
    """A copy to plant faults in."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in PROJECT_FILES:
        if (PROJECT / name).is_dir():
            shutil.copytree(PROJECT / name, folder / name)
        elif (PROJECT / name).exists():
            shutil.copy(PROJECT / name, folder / name)
    return folder


def package_user(folder):
    """An empty project that has installed churn."""
    copy_project(folder / "dbt_packages" / "churn")
    shutil.copy(PROJECT / "profiles.yml", folder)
    (folder / "dbt_project.yml").write_text("name: shop\nprofile: churn\n")
    (folder / "packages.yml").write_text("packages: [{local: dbt_packages/churn}]\n")
    return folder


def _run(folder, command, environment):
    from dbt.cli.main import cli

    os.chdir(folder)
    os.environ.update(environment)
    time.tzset()
    with Path("console.txt").open("w") as console:
        os.dup2(console.fileno(), 1)
        os.dup2(console.fileno(), 2)
    sys.argv = ["dbt", *command]
    cli()


def _frame(database, query):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(query).df()
