"""A quantity as a multiple of what is usual for the customer.

Trees cannot reach past the largest customer that they have seen, and a multiple has no need to.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from churn_ml.modeling.estimators import LinearModel, TreeModel
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import refit
from churn_ml.modeling.rows import Floats
from churn_ml.modeling.targets import CHURN, Target

RATIO = Target("churn ratio", "poisson", "churn exposure")

# With fewer rows that are not zero, features would fit only noise.
LEAST_ROWS = 50


@dataclass
class Blend:
    """A linear model averaged with trees or, on too few rows, a constant."""

    model: Model | None
    least: float
    most: float

    @classmethod
    def of_ratio(cls, rows: pd.DataFrame, features: list[str], seen: Floats, usual: Floats) -> Self:
        counts = usual > 0
        rows, seen, usual = rows[counts], seen[counts].clip(0), usual[counts]
        if np.count_nonzero(seen) < LEAST_ROWS:
            mean = float(seen.sum() / usual.sum()) if len(rows) else 0.0
            return cls(None, mean, mean)
        # Weights that average 1 keep the penalties the same whatever the unit.
        labels = {RATIO.column: seen / usual, str(RATIO.weight_column): usual / usual.mean()}
        return cls._fitted(rows.assign(**labels), features, RATIO)

    @classmethod
    def of_churn(cls, rows: pd.DataFrame, features: list[str]) -> Self:
        churned = CHURN.labels(rows)
        if min(churned.sum(), (~churned).sum()) < LEAST_ROWS:
            return cls(None, float(churned.mean()), float(churned.mean()))
        return cls._fitted(rows, features, CHURN)

    @classmethod
    def _fitted(cls, rows: pd.DataFrame, features: list[str], target: Target) -> Self:
        recipe = [LinearModel(inverse_penalty=0.003), TreeModel(rounds=40, learning_rate=0.1)]
        model = Model(features, [refit({"": recipe}, rows, features, target)[""]], target=target)
        seen = model.predictions(rows.head(2000))["expected"]
        return cls(model, seen.min(), seen.max())

    def expected(self, rows: pd.DataFrame) -> Floats:
        """Within the range that it gave the fitted rows: past that, a log link runs away."""
        if self.model is None:
            return np.full(len(rows), self.least)
        return self.model.predictions(rows)["expected"].clip(self.least, self.most).to_numpy()
