"""The measures that choose between models. Those that are reported are computed in SQL."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy.stats import rankdata

from churn_ml.modeling.encoding import Encoder
from churn_ml.modeling.rows import Floats, Labels


@dataclass(frozen=True)
class Gain:
    """How much better one model is than another on the same rows."""

    size: float
    standard_error: float

    def is_clear(self, standard_errors: int = 1) -> bool:
        return self.size > standard_errors * self.standard_error


@dataclass(frozen=True)
class Placements:
    """DeLong's view of AUC: the share of the other class against which each row is ranked right."""

    churners: Floats
    stayers: Floats

    @classmethod
    def of(cls, scores: Floats, churned: Labels) -> Self:
        ranks = rankdata(scores)
        stayers_below = ranks[churned] - rankdata(scores[churned])
        churners_below = ranks[~churned] - rankdata(scores[~churned])
        return cls(stayers_below / (~churned).sum(), 1 - churners_below / churned.sum())

    @property
    def auc(self) -> float:
        return float(self.churners.mean())

    def gain_over(self, other: Self) -> Gain:
        differences = [self.churners - other.churners, self.stayers - other.stayers]
        variance = sum(values.var(ddof=1) / len(values) for values in differences)
        return Gain(self.auc - other.auc, float(np.sqrt(variance)))

    def __str__(self) -> str:
        return f"AUC of {self.auc:.3f}"


@dataclass(frozen=True)
class Losses:
    """A model's loss on each row."""

    values: Floats

    def gain_over(self, other: Self) -> Gain:
        saved = other.values - self.values
        return Gain(float(saved.mean()), float(saved.std(ddof=1) / np.sqrt(len(saved))))

    def __str__(self) -> str:
        return f"loss of {self.values.mean():.4g}"


def column_auc(values: pd.Series, churned: Labels) -> float:
    """How well one column separates the classes, whichever way it points."""
    if churned.all() or not churned.any():
        return 0.5
    if is_numeric_dtype(values):
        scores = values.fillna(-np.inf).to_numpy()
    else:
        levels = Encoder().fit_transform(values.to_frame())
        level_numbers = levels @ np.arange(1, levels.shape[1] + 1)
        scores = pd.Series(churned).groupby(level_numbers).transform("mean").to_numpy()
    return 0.5 + abs(float(auc(scores, churned)) - 0.5)


def auc(scores: Floats, churned: Labels) -> Floats:
    """Along the last axis."""
    mean_ranks = rankdata(scores, axis=-1)[..., churned].mean(axis=-1)
    return np.asarray((mean_ranks - (churned.sum() + 1) / 2) / (~churned).sum())


def log_losses(log_odds: Floats, churned: Labels) -> Floats:
    return np.logaddexp(0, np.where(churned, -log_odds, log_odds))
