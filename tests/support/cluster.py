"""A real Spark on this machine: a driver, and two executors in processes of their own."""

import json
import os
import shutil
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import pyspark
from dbt.cli.main import dbtRunner
from pyspark.sql import SparkSession

from support.builds import PROJECT, Build, finished_build

# Small builds are over before Java's optimising compiler pays for itself.
JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"
SETTINGS = {
    "spark.driver.extraJavaOptions": f"{JAVA_OPTIONS} -Dderby.system.durability=test",
    "spark.executor.extraJavaOptions": JAVA_OPTIONS,
    "spark.executor.memory": "1g",
    "spark.locality.wait": "0",
}


@dataclass(frozen=True)
class Pair:
    duckdb: Build
    spark: Build

    def copied_to(self, folder):
        """The builds as they stand, safe from the next ones in their folders."""
        return Pair(
            *(
                replace(build, folder=shutil.copytree(build.folder, folder / build.folder.name))
                for build in (self.duckdb, self.spark)
            )
        )


@dataclass(frozen=True)
class Cluster:
    """It starts with the first dbt command, from profiles.yml, and then serves them all."""

    root: Path

    def prepare(self):
        # Workers write under SPARK_HOME, which would be inside site-packages.
        home = self.root / "home"
        (home / "conf").mkdir(parents=True)
        for name in ("bin", "jars", "python"):
            (home / name).symlink_to(Path(pyspark.__file__).parent / name)
        lines = (f"{name} {value}\n" for name, value in SETTINGS.items())
        (home / "conf" / "spark-defaults.conf").write_text("".join(lines))
        os.environ.update(
            SPARK_HOME=str(home),
            SPARK_SCALA_VERSION="2.13",
            CHURN_SPARK_MASTER="local-cluster[2,1,1024]",
            CHURN_SPARK_DIR=str(self.root),
            CHURN_SPARK_PARTITIONS="2",
        )
        self.dbt(self.root / "start", "start", {}, "debug", "--connection").check()
        return self

    @property
    def session(self):
        return SparkSession.builder.getOrCreate()

    def dbt(self, folder, schema, settings, *arguments, project=PROJECT):
        """As `support.builds.dbt`. The build's warehouse is a copy of the schema's tables."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "target" / "run_results.json").unlink(missing_ok=True)
        os.environ.update(
            CHURN_SPARK_SCHEMA=schema,
            DBT_TARGET_PATH=str(folder / "target"),
            DBT_LOG_PATH=str(folder / "logs"),
        )
        lines = []
        runner = dbtRunner(callbacks=[lambda event: lines.append(_shown(event))])
        command = [
            *(arguments or ["build"]),
            *("--target", "spark", "--project-dir", str(project), "--profiles-dir", str(project)),
            *(
                "--vars",
                json.dumps(settings, default=str),
                "--log-level",
                "none",
                "--no-use-colors",
            ),
        ]
        with chdir(folder):
            result = runner.invoke(command)
        (folder / "console.txt").write_text("".join(lines) + str(result.exception or ""))
        self._copy(schema, folder / "warehouse.duckdb")
        return finished_build(folder, result.success)

    def _copy(self, schema, database):
        database.unlink(missing_ok=True)
        with duckdb.connect(database) as copy:
            for table in (self.root / "tables" / f"{schema}.db").glob("*"):
                if any(table.glob("*.parquet")):
                    copy.read_parquet(str(table / "*.parquet")).create(table.name)
                elif (table / "_SUCCESS").exists():
                    # An empty table in buckets has no file.
                    rows = self.session.table(f"{schema}.{table.name}").toArrow()
                    copy.from_arrow(rows).create(table.name)


def _shown(event):
    return "" if event.info.level == "debug" else event.info.msg + "\n"
