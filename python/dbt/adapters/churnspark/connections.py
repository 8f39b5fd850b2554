"""The one Spark session that SQL and Python models share."""

import os
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Lock
from typing import Any

from dbt.adapters.contracts.connection import ConnectionState
from dbt.adapters.spark.connections import (
    SparkConnectionManager,
    SparkConnectionMethod,
    SparkCredentials,
)
from dbt.adapters.spark.session import Cursor, SessionConnectionWrapper
from dbt_common.exceptions import DbtRuntimeError
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

# The results depend on these, so a profile cannot change them.
REQUIRED_SETTINGS = {
    # Times are wall-clock times in churn_timezone, whatever the zone of the machine.
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.timestampType": "TIMESTAMP_NTZ",
    # Users' text stays text, even where it holds ${...} or a backslash.
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    # Otherwise Spark refuses the times that pandas 2 writes.
    "spark.sql.legacy.parquet.nanosAsLong": "true",
    # The folder id=007 holds the id 007.
    "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
}

_starting = Lock()


@dataclass
class ChurnSparkCredentials(SparkCredentials):
    method: SparkConnectionMethod = SparkConnectionMethod.SESSION
    host: str = "unused"

    def __post_init__(self) -> None:
        if self.method != SparkConnectionMethod.SESSION:
            raise DbtRuntimeError(
                f"Python models cannot run over {self.method}. Remove `method` from the profile, "
                "and name the cluster as spark.master under server_side_parameters."
            )
        super().__post_init__()

    @property
    def type(self) -> str:
        return "churnspark"


class ChurnSparkConnectionManager(SparkConnectionManager):
    TYPE = "churnspark"

    @classmethod
    def open(cls, connection: Any) -> Any:
        if connection.state != ConnectionState.OPEN:
            session = start_session(connection.credentials.server_side_parameters)
            # Names this thread's jobs in Spark's UI and event log.
            session.sparkContext.setJobDescription(connection.name)
            connection.handle = Handle(session)
            connection.state = ConnectionState.OPEN
        return connection


class Handle(SessionConnectionWrapper):
    """One dbt node's hold on Spark."""

    def __init__(self, shared: SparkSession) -> None:
        self.session = self._shared = shared
        self._cursor: Any = None

    def use_settings(self, settings: dict[str, str]) -> None:
        """For the rest of this node alone, since others run beside it."""
        if self.session is self._shared:
            self.session = self._shared.newSession()
        for name, value in settings.items():
            self.session.conf.set(name, value)

    def usual_settings(self, names: Iterable[str]) -> dict[str, str]:
        return {name: str(self._shared.conf.get(name)) for name in names}

    def cursor(self) -> Handle:
        self._cursor = _Cursor(self.session)
        return self

    def close(self) -> None:
        super().close()
        if self.session is not self._shared:
            # The shared session would still list the files of a table that this one replaced.
            self._shared._jsparkSession.sessionState().catalog().invalidateAllCachedTables()


class _Cursor(Cursor):
    def __init__(self, session: SparkSession) -> None:
        super().__init__()
        self._session = session

    def execute(self, sql: str, *parameters: Any) -> None:
        self._df = self._session.sql(sql % parameters if parameters else sql)


def start_session(settings: dict[str, str]) -> SparkSession:
    # Executors need churn_ml, which the first `python3` on their path is unlikely to have.
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    if address := settings.get("spark.driver.bindAddress"):
        os.environ.setdefault("SPARK_LOCAL_IP", address)
    with _starting:
        # Rows cross as Arrow, never through PySpark's pandas layer. dbt reports errors itself.
        warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
        PySparkLogger.getLogger("SQLQueryContextLogger").disabled = True
        builder = SparkSession.builder.config(map=settings | REQUIRED_SETTINGS)
        return builder.enableHiveSupport().getOrCreate()
