"""How predicted risk would move if one feature read otherwise. A hypothesis, not an effect."""

import math
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

from churn_ml.errors import ChurnError

# YAML reads a bare yes or no as a boolean, whichever word the column itself uses.
BOOLEAN_WORDS = {True: ("true", "yes", "on"), False: ("false", "no", "off")}


def as_value_of(label: str, value: Any, seen: pd.Series) -> float | str:
    """The user's `value` as the column would hold it. `seen` has the values that it does hold."""
    if is_numeric_dtype(seen):
        number = pd.to_numeric(str(int(value) if isinstance(value, bool) else value), "coerce")
        if not math.isfinite(number):
            raise ChurnError(f"churn_what_if sets {label} to '{value}', but it needs a number.")
        return float(number)

    levels = sorted(seen.dropna().unique())
    if value in levels:
        return str(value)
    spellings = BOOLEAN_WORDS[value] if isinstance(value, bool) else (str(value).lower(),)
    for level in levels:
        if level.lower() in spellings:
            return str(level)
    raise ChurnError(
        f"churn_what_if sets {label} to '{value}', which the model has never seen. "
        f"Use one of: {', '.join(levels[:20])}."
    )
