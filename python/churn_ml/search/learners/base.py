"""What the search asks of an algorithm."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from sklearn.base import BaseEstimator

from churn_ml.modeling.rows import Floats, Labels

Settings = dict[str, Any]

ROUNDS_WITHOUT_GAIN = 15


@dataclass(frozen=True)
class Encoded:
    """Rows as a matrix. `cache` keeps one family's binned copy from one trial to the next."""

    matrix: Floats
    churned: Labels
    cache: dict[str, Any] = field(default_factory=dict)


class Learner(BaseEstimator, ABC):  # type: ignore[misc]
    """Reads an encoded matrix, and answers in log-odds."""

    NEEDS_SCALING: ClassVar[bool] = True

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings = settings
        self.seed = seed

    @abstractmethod
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        """A booster stops once its loss on `held_out` stops falling, and sets `rounds_`."""

    @abstractmethod
    def log_odds(self, matrix: Floats) -> Floats: ...

    @abstractmethod
    def contributions(self, matrix: Floats) -> Floats:
        """What each column adds to each row's log-odds. They sum to it, less a constant."""


class TreeLearner(Learner):
    NEEDS_SCALING = False

    @abstractmethod
    def gains(self) -> Floats:
        """The loss that each column's splits removed."""
