"""The estimators of the fast recipe. Each reads a frame of features and answers in log-odds."""

import math
from typing import Any, ClassVar, Protocol, Self

import lightgbm
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from churn_ml.modeling.encoding import Encoder, Standardizer, sum_by_feature
from churn_ml.modeling.rows import SEED, Floats, Labels


class Estimator(Protocol):
    """A scikit-learn estimator that can also say what each feature adds to a row's log-odds."""

    def fit(self, features: pd.DataFrame, churned: Labels) -> Self: ...

    def decision_function(self, features: pd.DataFrame) -> Floats: ...

    def contributions(self, features: pd.DataFrame) -> pd.DataFrame: ...


class LinearModel(BaseEstimator):  # type: ignore[misc]
    """Logistic regression on `columns`, or on all. No class weights: they distort probabilities."""

    def __init__(self, columns: list[str] | None = None, inverse_penalty: float = 0.1) -> None:
        self.columns = columns
        self.inverse_penalty = inverse_penalty

    def fit(self, features: pd.DataFrame, churned: Labels) -> Self:
        self.encoder_ = Encoder().fit(features[self.columns] if self.columns else features)
        encoded = self.encoder_.transform(features)
        self.standardizer_ = Standardizer().fit(encoded)
        # Newton's method takes few steps, but each costs the square of the width.
        solver = "newton-cholesky" if encoded.shape[1] <= 150 else "lbfgs"
        regression = LogisticRegression(C=self.inverse_penalty, solver=solver, max_iter=1000)
        regression.fit(self.standardizer_.transform(encoded), churned)
        self.coefficients_ = regression.coef_[0]
        self.intercept_ = float(regression.intercept_[0])
        return self

    def decision_function(self, features: pd.DataFrame) -> Floats:
        # Column by column, not a matrix product, whose rounding depends on a row's neighbours.
        log_odds = np.full(len(features), self.intercept_)
        for term in self._terms(features).T:
            log_odds += term
        return log_odds

    def contributions(self, features: pd.DataFrame) -> pd.DataFrame:
        """Exact: the columns are centred, so each term is its own departure from the average."""
        sources = np.asarray(self.encoder_.sources_)[self.standardizer_.sources_]
        return sum_by_feature(self._terms(features), sources)

    def _terms(self, features: pd.DataFrame) -> Floats:
        terms: Floats = self.standardizer_.transform(self.encoder_.transform(features))
        terms *= self.coefficients_
        return terms


class TreeModel(BaseEstimator):  # type: ignore[misc]
    """LightGBM with small trees: churn labels are noisy, and drift between dates."""

    LEAST_LOOKS = 4
    LOOKS_WITHOUT_GAIN = 3
    LEAST_AUC_GAIN = 2e-4

    COARSE: ClassVar = {"num_leaves": 8, "max_bin": 63, "min_data_in_leaf": 100, "lambda_l2": 10}
    FINE: ClassVar = {"num_leaves": 16, "max_bin": 255, "min_data_in_leaf": 20, "lambda_l2": 1}

    def __init__(
        self, rounds: int = 1000, learning_rate: float = 0.05, is_fine: bool = False
    ) -> None:
        self.rounds = rounds
        self.learning_rate = learning_rate
        self.is_fine = is_fine

    @classmethod
    def sized_for(cls, rows: int, customers: int) -> Self:
        """Many rows can take long strides, at next to no cost in AUC.

        Fine trees need many independent rows. Where customers recur, they memorise them.
        """
        return cls(
            learning_rate=0.125 if customers >= 30_000 else 0.05,
            is_fine=rows == customers >= 10_000,
        )

    def fit(self, features: pd.DataFrame, churned: Labels) -> Self:
        self._start(features, churned)
        self._grow(self.rounds)
        self.booster_.free_dataset()
        return self

    def fit_until_flat(
        self,
        features: pd.DataFrame,
        churned: Labels,
        validation_features: pd.DataFrame,
        validation_churned: Labels,
    ) -> Self:
        """Fits until validation AUC stops rising, and sets `rounds` for the refits to come."""
        training = self._start(features, churned)
        validation = training.create_valid(
            self.encoder_.transform(validation_features), validation_churned, params=training.params
        )
        self.booster_.add_valid(validation, "validation")
        rounds_per_look = round(1.25 / self.learning_rate)
        best_auc, best_look = 0.0, 0
        for look in range(1, self.rounds // rounds_per_look + 1):
            self._grow(rounds_per_look)
            auc = self.booster_.eval_valid()[0][2]
            if auc > best_auc + self.LEAST_AUC_GAIN:
                best_auc, best_look = auc, look
            elif look >= best_look + self.LOOKS_WITHOUT_GAIN:
                break
        # A quarter past the best, as the refits have about that many more rows to learn from.
        self.rounds = rounds_per_look * max(self.LEAST_LOOKS, math.ceil(1.25 * best_look))
        while self.booster_.current_iteration() > self.rounds:
            self.booster_.rollback_one_iter()
        self.booster_.free_dataset()
        return self

    def decision_function(self, features: pd.DataFrame) -> Floats:
        return self._predict(features, raw_score=True)

    def contributions(self, features: pd.DataFrame) -> pd.DataFrame:
        """TreeSHAP. LightGBM's last column is the base value, which is nobody's contribution."""
        values = self._predict(features, pred_contrib=True)
        return sum_by_feature(values[:, :-1], self.encoder_.sources_)

    def gains(self) -> pd.Series:
        gains = np.asarray(self.booster_.feature_importance("gain"), dtype=float)
        return sum_by_feature(gains[None, :], self.encoder_.sources_).iloc[0]

    def _predict(self, features: pd.DataFrame, **kind: Any) -> Floats:
        # LightGBM's thread count is global, so it must match that of any fit running meanwhile.
        matrix = self.encoder_.transform(features)
        return np.asarray(self.booster_.predict(matrix, num_threads=1, **kind))

    def _start(self, features: pd.DataFrame, churned: Labels) -> lightgbm.Dataset:
        shape = self.FINE if self.is_fine else self.COARSE
        parameters = shape | {
            "objective": "binary",
            "metric": "auc",
            "learning_rate": self.learning_rate,
            "min_data_in_leaf": int(np.clip(len(features) // 50, 5, shape["min_data_in_leaf"])),
            "feature_fraction": 0.8 if self.is_fine else 0.5,
            "bin_construct_sample_cnt": 20_000,
            "feature_pre_filter": False,
            "seed": SEED,
            # Fits run side by side instead: on so few rows, threads mostly wait for each other.
            "num_threads": 1,
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
        self.encoder_ = Encoder().fit(features)
        training = lightgbm.Dataset(self.encoder_.transform(features), churned, params=parameters)
        self.booster_ = lightgbm.Booster(parameters, training)
        return training

    def _grow(self, rounds: int) -> None:
        for _ in range(rounds):
            self.booster_.update()
