"""Publishes the marts in Spark's catalog, so that readers only ever see a whole run.

Spark has no transaction across tables. So each run's marts are copied to tables of their own, and
the view that readers query shows whichever run the view `current_run` names. Changing that one
view publishes every mart at once.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

from churn_ml.log import log
from churn_ml.publishing.database import Mart, literal
from churn_ml.spark.frames import arrow_schema, streamed

# Several rows for each customer, and nothing in the output folder is drawn from them.
CATALOG_ONLY = {"churn_contacts", "churn_predictions"}
MARTS_AT_ONCE = 4


@contextmanager
def publishing_to_catalog(
    session: SparkSession, marts: list[Mart]
) -> Iterator[tuple[duckdb.DuckDBPyConnection, list[Mart]]]:
    """Yields the marts in local files. Readers move to this run once the block has succeeded."""
    catalog = Catalog(session, marts[0].relation.split(".")[0].strip("`"))
    previous, run = catalog.open(), f"{datetime.now(UTC):%Y%m%d_%H%M%S_%f}"
    with TemporaryDirectory() as folder, duckdb.connect() as local:
        local.execute(f"set memory_limit = '1GB'; set temp_directory = {literal(folder)}")

        def prepare(mart: Mart) -> Mart | None:
            catalog.stage(mart, run, previous)
            return None if mart.name in CATALOG_ONLY else _download(session, mart, Path(folder))

        with ThreadPoolExecutor(MARTS_AT_ONCE) as pool:
            downloaded = list(filter(None, pool.map(prepare, marts)))
        yield local, downloaded
    catalog.switch_to(run)
    log.info(f"Marts in Spark's catalog: {catalog.views}")
    # A query that began before the switch may still be reading the previous run.
    catalog.drop_all_but({mart.name for mart in marts}, {run, previous})


@dataclass(frozen=True)
class Catalog:
    session: SparkSession
    build_schema: str

    @property
    def views(self) -> str:
        return f"{self.build_schema}_marts"

    @property
    def runs(self) -> str:
        return f"{self.build_schema}_runs"

    def open(self) -> str:
        """Creates what is missing, and returns the run that readers now see."""
        for schema in (self.views, self.runs):
            self.session.sql(f"create schema if not exists {schema}")
        self.session.sql(
            f"create view if not exists {self.runs}.current_run as select 'none' as run"
        )
        return str(self.session.table(f"{self.runs}.current_run").collect()[0].run)

    def stage(self, mart: Mart, run: str, previous: str) -> None:
        """Copies the mart, and has its view show the copy from the switch on."""
        rows = self.session.table(mart.relation)
        described = (
            rows[name].alias(name, metadata={"comment": description})
            for name, description in mart.columns.items()
        )
        rows.select(*described).write.saveAsTable(self._table(mart, run), format="parquet")

        query = self._while_current(mart, run, list(mart.columns))
        if self.session.catalog.tableExists(self._table(mart, previous)):
            had = self.session.table(self._table(mart, previous)).columns
            query += f" union all {self._while_current(mart, previous, had)}"
        view = f"{self.views}.{mart.name}"
        if self.session.catalog.tableExists(view):
            # `create or replace` would drop it first.
            self.session.sql(f"alter view {view} as {query}")
        else:
            comment = mart.description.replace("\\", "\\\\").replace("'", "\\'")
            self.session.sql(f"create view {view} comment '{comment}' as {query}")

    def switch_to(self, run: str) -> None:
        self.session.sql(f"alter view {self.runs}.current_run as select '{run}' as run")

    def drop_all_but(self, marts: set[str], runs: set[str]) -> None:
        """Drops the copies of other runs, and the views of marts that this run does not have."""
        for row in self.session.sql(f"show tables in {self.runs} like 'churn_*__*'").collect():
            mart, run = row.tableName.rsplit("__", 1)
            if mart not in marts:
                self.session.sql(f"drop view if exists {self.views}.{mart}")
            if run not in runs:
                self.session.sql(f"drop table {self.runs}.{row.tableName}")

    def _table(self, mart: Mart, run: str) -> str:
        return f"{self.runs}.{mart.name}__{run}"

    def _while_current(self, mart: Mart, run: str, columns: list[str]) -> str:
        values = (f"mart.`{name}`" if name in columns else "null" for name in mart.columns)
        return (
            f"select {', '.join(values)} from {self._table(mart, run)} as mart "
            f"join {self.runs}.current_run on current_run.run = '{run}'"
        )


def _download(session: SparkSession, mart: Mart, folder: Path) -> Mart:
    rows, path = session.table(mart.relation), folder / f"{mart.name}.parquet"
    schema = arrow_schema(rows)
    with pq.ParquetWriter(path, schema) as writer:
        for batch in streamed(rows):
            writer.write_batch(batch.cast(schema))
    return replace(mart, relation=f"read_parquet({literal(str(path))})")
