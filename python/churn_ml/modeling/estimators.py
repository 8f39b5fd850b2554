"""Estimators read a frame of rows: they prepare its features, and hand them to a learner."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from churn_ml.modeling.encoding import Preparation, sum_by_feature
from churn_ml.modeling.learners.base import Encoded, Learner, TreeLearner
from churn_ml.modeling.learners.linear import Linear
from churn_ml.modeling.learners.trees import BINNED_ROWS, LightGBM, Stopping
from churn_ml.modeling.mixes import Outcomes, learned_in
from churn_ml.modeling.rows import SEED, Floats
from churn_ml.modeling.targets import CHURN, Target


class Estimator(BaseEstimator, ABC):  # type: ignore[misc]
    """A preparation and a learner, fitted on the same rows. A subclass says which learner."""

    columns: list[str] | None = None

    @property
    @abstractmethod
    def is_scaled(self) -> bool: ...

    @abstractmethod
    def learner(self, training: Encoded) -> Learner: ...

    def fit(
        self, rows: pd.DataFrame, features: list[str] | None = None, target: Target = CHURN
    ) -> Self:
        """On the estimator's own `columns` if it has any, and otherwise on `features`."""
        training = self._prepare(rows, features, target)
        self.learner_ = self.learner(training).fit(training)
        return self

    def raw_scores(self, rows: pd.DataFrame) -> Floats:
        return self.learner_.raw_scores(self.preparation_.transform(rows))

    def contributions(self, rows: pd.DataFrame) -> pd.DataFrame:
        """What each feature adds to each row's raw score."""
        values = self.learner_.contributions(self.preparation_.transform(rows))
        return sum_by_feature(values, self.preparation_.sources_)

    def gains(self) -> pd.Series:
        assert isinstance(self.learner_, TreeLearner)
        return sum_by_feature(self.learner_.gains()[None, :], self.preparation_.sources_).iloc[0]

    def _prepare(self, rows: pd.DataFrame, features: list[str] | None, target: Target) -> Encoded:
        if not (names := self.columns or features):
            raise ValueError(f"{self} was given no features.")
        self.preparation_ = Preparation(self.is_scaled)
        outcomes = Outcomes.of(rows, target.labels(rows)) if learned_in(rows, names) else None
        return Encoded.of(self.preparation_.fit_transform(rows[names], outcomes), rows, target)


class LinearModel(Estimator):
    """For churn, logistic regression."""

    is_scaled = True

    def __init__(self, columns: list[str] | None = None, inverse_penalty: float = 0.1) -> None:
        self.columns = columns
        self.inverse_penalty = inverse_penalty

    def learner(self, training: Encoded) -> Linear:
        # Newton's method takes few steps, but each costs the square of the width.
        solver = "newton-cholesky" if training.matrix.shape[1] <= 150 else "lbfgs"
        return Linear({"C": self.inverse_penalty, "solver": solver, "max_iter": 1000}, SEED)


class TreeModel(Estimator):
    """LightGBM with small trees: labels are noisy, and drift between dates."""

    is_scaled = False

    LEAST_AUC_GAIN = 2e-4
    COARSE: ClassVar = {
        "num_leaves": 8,
        "max_bin": 63,
        "min_data_in_leaf": 100,
        "lambda_l2": 10,
        "feature_fraction": 0.5,
    }
    FINE: ClassVar = {
        "num_leaves": 16,
        "max_bin": 255,
        "min_data_in_leaf": 20,
        "lambda_l2": 1,
        "feature_fraction": 0.8,
    }

    def __init__(
        self,
        rounds: int = 1000,
        learning_rate: float = 0.05,
        is_fine: bool = False,
        binned_rows: int = BINNED_ROWS,
    ) -> None:
        self.rounds = rounds
        self.learning_rate = learning_rate
        self.is_fine = is_fine
        self.binned_rows = binned_rows

    @classmethod
    def sized_for(cls, rows: int, customers: int) -> Self:
        """Many rows can take long strides, at next to no cost in AUC.

        Fine trees need many independent rows. Where customers recur, they memorise them.
        """
        return cls(
            learning_rate=0.125 if customers >= 30_000 else 0.05,
            is_fine=rows == customers >= 10_000,
        )

    def fit_until_flat(
        self, train: pd.DataFrame, validation: pd.DataFrame, features: list[str], target: Target
    ) -> Self:
        """Fits until validation stops gaining, and sets `rounds` for the refits to come.

        A binary target is judged by AUC, and any other by its loss.
        """
        training = self._prepare(train, features, target)
        held_out = Encoded.of(self.preparation_.transform(validation), validation, target)
        stopping = Stopping(
            rounds_per_look=round(1.25 / self.learning_rate),
            looks_without_gain=3,
            least_gain=self.LEAST_AUC_GAIN if target.loss == "binary" else 0,
            least_looks=4,
            # A quarter past the best, as the refits have about that many more rows to learn from.
            overshoot=1.25,
        )
        self.learner_ = trees = self.learner(training).fit(training, held_out, stopping)
        self.rounds = trees.rounds_
        return self

    def learner(self, training: Encoded) -> LightGBM:
        shape = self.FINE if self.is_fine else self.COARSE
        leaf_rows = np.clip(len(training.labels) // 50, 5, shape["min_data_in_leaf"])
        settings = {
            "rounds": self.rounds,
            "learning_rate": self.learning_rate,
            "min_data_in_leaf": int(leaf_rows),
            "bin_construct_sample_cnt": self.binned_rows,
            "metric": "auc" if training.loss == "binary" else training.loss,
            # Unset, the seed also picks the rows that place the bins.
            "data_random_seed": None,
        }
        return LightGBM(shape | settings, SEED)
