"""Reads the columns that folders named `key=value` stand for."""

from collections.abc import Iterable
from pathlib import PurePath
from urllib.parse import unquote

from churn_ml.reading.columns import loose_name

NULLS = ("__HIVE_DEFAULT_PARTITION__", "NULL")


def folder_columns(path: PurePath, own_columns: Iterable[str]) -> dict[str, str | None]:
    """The value of each key above the file, unless the file has such a column itself."""
    own = set(map(loose_name, own_columns))
    pairs = (folder.partition("=") for folder in path.parent.parts)
    return {
        unquote(key): None if value in NULLS else unquote(value)
        for key, sign, value in pairs
        if key and sign and loose_name(unquote(key)) not in own
    }
