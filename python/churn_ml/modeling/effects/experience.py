"""The kinds of customer that a trial has seen. It says nothing of any others."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy.special import logit

from churn_ml.modeling.effects.trial import RISK, risks
from churn_ml.modeling.rows import Labels

# How far past the trial's range a number may lie, in standard deviations.
MARGIN = 0.5


@dataclass(frozen=True)
class Experience:
    ranges: dict[str, tuple[float, float]]
    margins: dict[str, float]
    levels: dict[str, list[str]]

    @classmethod
    def of(cls, rows: pd.DataFrame, features: list[str], moving: Collection[str]) -> Self:
        """A `moving` number, such as tenure, outgrows any trial, and makes nobody a stranger."""
        values = _with_log_odds(rows)[features]
        numbers = values.select_dtypes(["number", "bool"]).astype(float).dropna(axis=1, how="all")
        return cls(
            {str(name): (float(it.min()), float(it.max())) for name, it in numbers.items()},
            {
                str(name): MARGIN * float(it.std(ddof=0))
                for name, it in numbers.items()
                if name not in moving
            },
            {
                str(name): sorted(map(str, it.fillna("").unique()))
                for name, it in values.items()
                if not is_numeric_dtype(it)
            },
        )

    def covers(self, rows: pd.DataFrame) -> Labels:
        values, is_new = _with_log_odds(rows), np.zeros(len(rows), dtype=bool)
        for name, margin in self.margins.items():
            (low, high), number = self.ranges[name], values[name].to_numpy(dtype=float)
            is_new |= (number < low - margin) | (number > high + margin)
        for name, levels in self.levels.items():
            is_new |= ~values[name].fillna("").astype(str).isin(levels).to_numpy()
        return ~is_new

    def nearest(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows with their features kept in range, so that no slope is run off its end."""
        features = (name for name in self.ranges if name != RISK)
        return rows.assign(**{it: rows[it].astype(float).clip(*self.ranges[it]) for it in features})


def _with_log_odds(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(**{RISK: logit(risks(rows))})
