"""Starts the one Spark session that SQL and Python models share."""

import os
import sys
from dataclasses import dataclass
from threading import Lock
from typing import Any

from dbt.adapters.contracts.connection import ConnectionState
from dbt.adapters.spark.connections import (
    SparkConnectionManager,
    SparkConnectionMethod,
    SparkCredentials,
)
from dbt.adapters.spark.session import Connection, SessionConnectionWrapper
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

    @property
    def type(self) -> str:
        return "churnspark"


class ChurnSparkConnectionManager(SparkConnectionManager):
    TYPE = "churnspark"

    @classmethod
    def open(cls, connection: Any) -> Any:
        if connection.state != ConnectionState.OPEN:
            start_session(connection.credentials.server_side_parameters)
            connection.handle = SessionConnectionWrapper(Connection())
            connection.state = ConnectionState.OPEN
        return connection


def start_session(settings: dict[str, str]) -> SparkSession:
    # Executors need churn_ml, which the first `python3` on their path is unlikely to have.
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    if address := settings.get("spark.driver.bindAddress"):
        os.environ.setdefault("SPARK_LOCAL_IP", address)
    with _starting:
        builder = SparkSession.builder.config(map=settings | REQUIRED_SETTINGS)
        return builder.enableHiveSupport().getOrCreate()
