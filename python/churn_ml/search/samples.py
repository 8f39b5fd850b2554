"""Bounded, seeded samples of labelled rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from churn_ml.modeling.rows import Floats, Labels, labels

LEAST_CLASS_SHARE = 0.2


@dataclass(frozen=True)
class Sample:
    """Rows, and the churn rate of those that they were drawn from."""

    rows: pd.DataFrame
    source_rate: float

    @classmethod
    def draw(cls, rows: pd.DataFrame, most: int, seed: int) -> Self:
        """Favours a rare class, since its count is what limits both fitting and measuring."""
        churned = labels(rows)
        rate = float(churned.mean())
        if len(rows) <= most:
            return cls(rows, rate)
        wanted = round(most * np.clip(rate, LEAST_CLASS_SHARE, 1 - LEAST_CLASS_SHARE))
        churners = np.clip(wanted, most - (~churned).sum(), churned.sum())
        random = np.random.default_rng(seed)
        kept = [
            random.choice(np.flatnonzero(members), count, replace=False)
            for members, count in [(churned, churners), (~churned, most - churners)]
        ]
        return cls(rows.iloc[np.sort(np.concatenate(kept))], rate)

    @property
    def churned(self) -> Labels:
        return labels(self.rows)

    @property
    def weights(self) -> Floats:
        """What brings the rows back to the source's churn rate."""
        rate = float(self.churned.mean())
        if rate == self.source_rate:
            return np.ones(len(self.rows))
        return np.where(self.churned, self.source_rate / rate, (1 - self.source_rate) / (1 - rate))

    def joined(self, other: Self) -> Self:
        rates, sizes = [self.source_rate, other.source_rate], [len(self.rows), len(other.rows)]
        return type(self)(pd.concat([self.rows, other.rows]), np.average(rates, weights=sizes))
