"""Opens a Parquet file, folder or glob, wherever Spark can reach it."""

import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql

from churn_ml.reading import Input
from churn_ml.reading.folders import NULLS, folder_columns

JSON_NAME = r"(?i)\.(json|jsonl|ndjson)(\.gz)?$"


def open_parquet(session: SparkSession, input: Input, pattern: str) -> DataFrame:
    """The files' columns, then one that sorts the rows as the files hold them."""
    if re.search(JSON_NAME, pattern):
        raise input.error(
            f"{pattern} is JSON, but on Spark an input is Parquet or a table. "
            "Convert the file, or build on DuckDB."
        )
    is_url = re.match(r"\w{2,}:/", pattern)
    path = pattern if is_url else f"file:{Path(pattern).expanduser().absolute()}"
    try:
        rows = _with_folders(session, path)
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
    file = rows.metadataColumn("_metadata")
    return rows.select(*columns, sql.struct(_decoded(file["file_path"]), file["row_index"]))


def _with_folders(session: SparkSession, path: str) -> DataFrame:
    """Folders named `key=value` are columns too, unless the files have such a column."""
    # Without mergeSchema, one file would speak for the columns of all.
    options = {"mergeSchema": "true"}
    if above_glob := re.match(r"([^*?\[{]*)/[^/]*[*?\[{]", path):
        options["basePath"] = above_glob[1]
    rows = session.read.options(**options).parquet(path)
    first = PurePosixPath(unquote(rows.inputFiles()[0]))
    if not folder_columns(first, []):
        return rows
    own = session.read.options(**options, recursiveFileLookup="true").parquet(path)
    keys = folder_columns(first, own.columns)
    if len(keys) == len(folder_columns(first, [])):
        return rows

    # Spark would let the folder override the column, so read the other folders from the path.
    file = _decoded(own.metadataColumn("_metadata")["file_path"])
    for key in (key for key in keys if key in rows.columns):
        value = _decoded(sql.regexp_extract(file, f"/{re.escape(key)}=([^/]*)/", 1))
        own = own.withColumn(key, sql.when(~value.isin("", *NULLS), value))
    return own


def _decoded(text: Column) -> Column:
    """In a path, a plus sign is no space."""
    return sql.coalesce(sql.try_url_decode(sql.regexp_replace(text, r"\+", "%2B")), text)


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
