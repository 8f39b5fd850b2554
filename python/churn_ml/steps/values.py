"""Lays features out one value to a row, so that numbers and text can share a table."""

import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype

VALUE_COLUMNS = {"feature": pa.string(), "value_number": pa.float64(), "value_text": pa.string()}


def as_value_rows(values: pd.Series, schema: pa.Schema, **beside: pd.Series | str) -> pa.Table:
    """Straight to Arrow, since a frame for each feature would take longer than scoring does."""
    held_in = "value_number" if is_numeric_dtype(values) else "value_text"
    given = beside | {"feature": str(values.name), held_in: values}

    def column(field: pa.Field) -> pa.Array:
        content = given.get(field.name)
        if isinstance(content, pd.Series):
            return pa.array(content).cast(field.type)
        return pa.repeat(pa.scalar(content, field.type), len(values))

    return pa.table(list(map(column, schema)), schema=schema)
