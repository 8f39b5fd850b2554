"""What an estimator asks of an algorithm."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from churn_ml.modeling.rows import Floats
from churn_ml.modeling.targets import Loss, Target

Settings = dict[str, Any]

ROUNDS_WITHOUT_GAIN = 15


@dataclass(frozen=True)
class Encoded:
    """Rows as a matrix. `cache` keeps one family's binned copy from one trial to the next."""

    matrix: Floats
    labels: NDArray[Any]
    loss: Loss = "binary"
    weights: Floats | None = None
    cache: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, matrix: Floats, rows: pd.DataFrame, target: Target) -> Self:
        # One layout, since the order in which NumPy adds depends on it.
        matrix = np.ascontiguousarray(matrix)
        return cls(matrix, target.labels(rows), target.loss, target.weights(rows))


class Learner(BaseEstimator, ABC):  # type: ignore[misc]
    """Reads an encoded matrix, and answers in its target's raw scores."""

    NEEDS_SCALING: ClassVar[bool] = True

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings = settings
        self.seed = seed

    @abstractmethod
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        """A booster stops once its loss on `held_out` stops falling, and sets `rounds_`."""

    @abstractmethod
    def raw_scores(self, matrix: Floats) -> Floats: ...

    @abstractmethod
    def contributions(self, matrix: Floats) -> Floats:
        """What each column adds to each row's raw score. They sum to it, less a constant."""


class TreeLearner(Learner):
    NEEDS_SCALING = False

    @abstractmethod
    def gains(self) -> Floats:
        """The loss that each column's splits removed."""
