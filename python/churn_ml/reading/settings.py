"""Checks an input's settings before any data is read."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from churn_ml.errors import ChurnError
from churn_ml.reading.inputs import LIST_ROLES, Input
from churn_ml.reading.sql import literal


def _is_encoding(value: Any) -> bool:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding=str(value))
    except LookupError:
        return False
    return isinstance(value, str)


def _is_name(value: Any) -> bool:
    return type(value) in (str, int)  # YAML reads a name such as 2024 as a number.


# Each key of `<var>_format`, with what it takes in words and as a test.
FORMAT_KEYS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "date_order": (
        "day_first, month_first or year_first",
        lambda value: value in ("day_first", "month_first", "year_first"),
    ),
    "decimal": ('"." or ","', lambda value: value in (".", ",")),
    "encoding": ("the name of an encoding, such as utf-8 or cp1252", _is_encoding),
    "header_row": ("a row number, from 1", lambda value: type(value) is int and value >= 1),
    "ids": ("as_written", lambda value: value == "as_written"),
    "separator": (
        'one character, such as ";" or "\\t"',
        lambda value: isinstance(value, str) and len(value) == 1 and value not in '"\r\n',
    ),
    "sheet": ("the name of a sheet", _is_name),
    "totals_row": ("skip or keep", lambda value: value in ("skip", "keep")),
}


def check_settings(session: DuckDBPyConnection, input: Input) -> None:
    _check_columns(input)
    _check_format(input)
    zone = literal(str(input.timezone))
    if not session.sql(f"from pg_timezone_names() where lower(name) = lower({zone})").fetchall():
        raise ChurnError(
            f"churn_timezone: {input.timezone!r} is not a known time zone. "
            "Use a name such as UTC or America/New_York."
        )


def _check_columns(input: Input) -> None:
    var = input.option_name("columns")
    if not isinstance(input.columns, Mapping):
        raise ChurnError(f"{var} must map roles to column names, as in {{customer_id: user}}.")
    for role, name in input.columns.items():
        if name is None:
            if role in input.roles.required:
                raise ChurnError(f"{var}: {role} is required, so it cannot be switched off.")
        elif role in LIST_ROLES:
            if not (isinstance(name, list | tuple) and all(map(_is_name, name))):
                raise ChurnError(f"{var}: {role} must be a list of column names, not {name!r}.")
        elif not _is_name(name):
            raise ChurnError(f"{var}: {role} must be one column name, not {name!r}.")


def _check_format(input: Input) -> None:
    var, keys = input.option_name("format"), ", ".join(FORMAT_KEYS)
    if not isinstance(input.format, Mapping):
        raise ChurnError(f"{var} must map keys to values. Its keys are {keys}.")
    for key, value in input.format.items():
        if key not in FORMAT_KEYS:
            raise ChurnError(f"{var} has no key {key!r}. Its keys are {keys}.")
        expected, is_valid = FORMAT_KEYS[key]
        if not is_valid(value):
            raise ChurnError(f"{var}: {key} must be {expected}, not {value!r}.")
