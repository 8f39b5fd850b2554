"""One offer's contacts and controls, as a regression whose answer is the offer's effect.

With m the churn expected of a row and u its arm less its chance of contact, (m - churned) / u
averages to the drop in churn, whatever the chances and however wrong m is. A good m only steadies
it. This is Nie and Wager's R-learner, with the chances known.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from churn_ml.modeling.rows import Floats, labels

# The columns that a trial has beside `churned`, `sort_key` and the features.
RISK = "trial_risk"
IS_CONTACT = "trial_is_contact"
CHANCE = "trial_chance"

LEAST_RISK = 1e-4
# A row whose outcome looks certain may not count for more than this many usual ones.
MOST_PRECISION = 4


def risks(rows: pd.DataFrame) -> Floats:
    return np.asarray(rows[RISK].to_numpy(dtype=float).clip(LEAST_RISK, 1 - LEAST_RISK))


@dataclass(frozen=True)
class Shape:
    """How one rate becomes each customer's drop in churn.

    It saves a share of churners, or else it shifts the odds, and then does little for those who
    are sure to go. Either way, it is the share saved among customers like the trial's.
    """

    odds_scale: float | None = None

    @classmethod
    def of_odds(cls, risk: Floats) -> Self:
        return cls(float(risk.mean() / (risk * (1 - risk)).mean()))

    def at(self, risk: Floats) -> Floats:
        return risk if self.odds_scale is None else self.odds_scale * risk * (1 - risk)


@dataclass(frozen=True)
class Regression:
    """Each row's noisy reading of the rate, and the precision of that reading."""

    readings: Floats
    weights: Floats
    redraw: Floats
    """The variance of the row's arm over all draws, as a multiple of this draw's squared offset."""

    @cached_property
    def rate(self) -> float:
        return float(np.average(self.readings, weights=self.weights))

    @cached_property
    def error(self) -> float:
        return float(self.spreads(np.ones((len(self.weights), 1)))[0] / self.weights.sum())

    @cached_property
    def residuals(self) -> Floats:
        return self.readings - self.rate

    @property
    def log_likelihood(self) -> float:
        """Against an offer that does nothing."""
        return float(self.rate**2 * self.weights.sum() / 2)

    def spreads(self, columns: Floats) -> Floats:
        """The standard error of each column's weighted sum of residuals.

        It is taken as observed and over all draws. With few controls, either can be too small.
        """
        squares = (self.weights * self.residuals) ** 2
        variances = np.stack([squares, squares * self.redraw]) @ columns**2
        return np.asarray(np.sqrt(variances.max(axis=0)))


class Trial:
    def __init__(self, rows: pd.DataFrame) -> None:
        self.risk, self.churned = risks(rows), labels(rows)
        self.chance = rows[CHANCE].to_numpy(dtype=float)
        self.offset = rows[IS_CONTACT].to_numpy(dtype=float) - self.chance
        # The scores were for customers left alone, and the world may have moved since.
        scores = np.column_stack([logit(self.risk), self.risk])
        refitted = LogisticRegression(alpha=0.1, solver="newton-cholesky").fit(scores, self.churned)
        self.expected: Floats = refitted.predict_proba(scores)[:, 1]

    def regression(self, shape: Shape) -> Regression:
        variance = self.expected * (1 - self.expected)
        exposure = self.offset * shape.at(self.risk)
        return Regression(
            readings=(self.expected - self.churned) / exposure,
            weights=exposure**2 / np.maximum(variance, variance.mean() / MOST_PRECISION),
            redraw=self.chance * (1 - self.chance) / self.offset**2,
        )
