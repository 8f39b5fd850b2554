"""Opens a Parquet file, folder or glob, wherever Spark can reach it."""

import re
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

from churn_ml.reading import Input


def open_parquet(session: SparkSession, input: Input, pattern: str) -> DataFrame:
    is_url = re.match(r"\w{2,}:/", pattern)
    path = pattern if is_url else f"file:{Path(pattern).expanduser().absolute()}"
    # Without mergeSchema, one file would speak for the columns of all.
    reader = session.read.option("mergeSchema", "true")
    if above_glob := re.match(r"([^*?\[{]*)/[^/]*[*?\[{]", path):
        # Folders named `key=value` below it are then columns.
        reader = reader.option("basePath", above_glob[1])
    try:
        rows = reader.parquet(path)
    except (PySparkException, Py4JJavaError) as error:
        cause = str(getattr(error, "java_exception", error)).splitlines()[0]
        raise input.error(
            f"Spark cannot read {pattern} as Parquet. Check the path, and that all files give a "
            f"column the same type. {cause}"
        ) from None

    nanoseconds = _nanosecond_columns(session, rows.inputFiles()[0])
    columns = []
    for name in rows.columns:
        column = sql.col("`" + name.replace("`", "``") + "`")
        if name in nanoseconds:
            microseconds = sql.call_function("div", column, sql.lit(1000))
            column = sql.timestamp_micros(microseconds).cast(nanoseconds[name])
        columns.append(column.alias(name))
    return rows.select(*columns)


def _nanosecond_columns(session: SparkSession, file: str) -> dict[str, str]:
    """Spark reads these, which pandas 2 writes, as plain numbers. Gives each its true type."""
    java = session._jvm
    path = java.org.apache.hadoop.fs.Path(java.java.net.URI(file))
    footer = java.org.apache.parquet.hadoop.ParquetFileReader.readFooter(
        session._jsc.hadoopConfiguration(), path
    )
    types = {"TIMESTAMP(NANOS,true)": "timestamp_ltz", "TIMESTAMP(NANOS,false)": "timestamp_ntz"}
    return {
        field.getName(): types[annotation]
        for field in footer.getFileMetaData().getSchema().getFields()
        if (annotation := str(field.getLogicalTypeAnnotation())) in types
    }
