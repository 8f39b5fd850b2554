"""Lays features out one value to a row, so that numbers and text can share a table."""

import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype

VALUE_COLUMNS = {"feature": pa.string(), "value_number": pa.float64(), "value_text": pa.string()}


def as_value_rows(values: pd.Series) -> pd.DataFrame:
    is_number = is_numeric_dtype(values)
    return pd.DataFrame(
        {
            "feature": values.name,
            "value_number": values if is_number else None,
            "value_text": None if is_number else values,
        }
    )
