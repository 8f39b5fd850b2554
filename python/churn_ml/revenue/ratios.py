"""A quantity as a multiple of what is usual for the customer.

Trees cannot reach past the largest customer that they have seen, and a multiple has no need to.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from churn_ml.modeling.encoding import Preparation
from churn_ml.modeling.estimators import LinearModel, TreeModel
from churn_ml.modeling.learners.base import Encoded, Learner
from churn_ml.modeling.rows import Floats, Labels
from churn_ml.modeling.targets import INVERSE_LINKS, Loss

# With fewer rows that are not zero, features would fit only noise.
LEAST_ROWS = 50
# So many rows place the bins of a few small trees well enough, and placing takes half their time.
FEW_BINNED_ROWS = 5_000


@dataclass(frozen=True)
class Matrices:
    """The same rows as trees read them, and as a linear model does."""

    plain: Floats
    scaled: Floats

    @classmethod
    def of(cls, rows: pd.DataFrame, preparation: Preparation) -> Self:
        plain = np.ascontiguousarray(preparation.encoder_.transform(rows))
        return cls(plain, preparation.standardizer_.transform(plain))

    def __getitem__(self, kept: Labels | slice) -> Matrices:
        return Matrices(self.plain[kept], self.scaled[kept])


@dataclass
class Blend:
    """A linear model averaged with trees or, on too few rows, a constant."""

    least: float
    most: float
    learners: tuple[Learner, Learner] | None = None
    loss: Loss = "binary"

    @classmethod
    def of_ratio(cls, rows: Matrices, among: Labels, seen: Floats, usual: Floats) -> Self:
        counts = among & (usual > 0)
        seen, usual = seen[counts].clip(0), usual[counts]
        if np.count_nonzero(seen) < LEAST_ROWS:
            mean = float(seen.sum() / usual.sum()) if counts.any() else 0.0
            return cls(mean, mean)
        # Weights that average 1 keep the penalties the same whatever the unit.
        return cls._fitted(rows[counts], seen / usual, "poisson", usual / usual.mean())

    @classmethod
    def of_churn(cls, rows: Matrices, churned: Labels) -> Self:
        if min(churned.sum(), (~churned).sum()) < LEAST_ROWS:
            return cls(float(churned.mean()), float(churned.mean()))
        return cls._fitted(rows, churned, "binary")

    @classmethod
    def _fitted(
        cls, rows: Matrices, labels: Floats | Labels, loss: Loss, weights: Floats | None = None
    ) -> Self:
        scaled, plain = (Encoded(it, labels, loss, weights) for it in (rows.scaled, rows.plain))
        linear = LinearModel(inverse_penalty=0.003).learner(scaled)
        trees = TreeModel(rounds=40, learning_rate=0.1, binned_rows=FEW_BINNED_ROWS).learner(plain)
        learners = linear.fit(scaled), trees.fit(plain)
        seen = cls(-np.inf, np.inf, learners, loss).expected(rows[:2000])
        return cls(seen.min(), seen.max(), learners, loss)

    def expected(self, rows: Matrices) -> Floats:
        """Within the range that it gave the fitted rows: past that, a log link runs away."""
        if self.learners is None:
            return np.full(len(rows.plain), self.least)
        linear, trees = self.learners
        raw = (linear.raw_scores(rows.scaled) + trees.raw_scores(rows.plain)) / 2
        return INVERSE_LINKS[self.loss](raw).clip(self.least, self.most)
