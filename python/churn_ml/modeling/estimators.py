"""The estimators of the fast recipe. Each reads a frame of features and answers in log-odds."""

from typing import Protocol, Self

import lightgbm
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

from churn_ml.modeling.encoding import Encoder, Standardizer, sum_by_feature
from churn_ml.modeling.rows import SEED, Floats, Labels

_threads = ThreadpoolController()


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
        regression = LogisticRegression(C=self.inverse_penalty, solver="newton-cholesky")
        # Threads would add in another order, and the last digits can reorder a list.
        with _threads.limit(limits=1, user_api="blas"):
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
    """LightGBM with small, regularised trees: churn labels are noisy and drift between dates."""

    LEAST_ROUNDS = 100
    ROUNDS_PER_LOOK = 25
    LOOKS_WITHOUT_GAIN = 2
    LEAST_AUC_GAIN = 2e-4

    def __init__(self, rounds: int = 1000, leaves: int = 8) -> None:
        self.rounds = rounds
        self.leaves = leaves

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
        best_auc, idle_looks, grown = 0.0, 0, 0
        while grown < self.rounds and (
            grown < self.LEAST_ROUNDS or idle_looks < self.LOOKS_WITHOUT_GAIN
        ):
            self._grow(self.ROUNDS_PER_LOOK)
            grown += self.ROUNDS_PER_LOOK
            auc = self.booster_.eval_valid()[0][2]
            if auc > best_auc + self.LEAST_AUC_GAIN:
                best_auc, idle_looks = auc, 0
            else:
                idle_looks += 1
        self.rounds = grown
        self.booster_.free_dataset()
        return self

    def decision_function(self, features: pd.DataFrame) -> Floats:
        return np.asarray(self.booster_.predict(self.encoder_.transform(features), raw_score=True))

    def contributions(self, features: pd.DataFrame) -> pd.DataFrame:
        """TreeSHAP. LightGBM's last column is the base value, which is nobody's contribution."""
        values = self.booster_.predict(self.encoder_.transform(features), pred_contrib=True)
        return sum_by_feature(np.asarray(values)[:, :-1], self.encoder_.sources_)

    def gains(self) -> pd.Series:
        gains = np.asarray(self.booster_.feature_importance("gain"), dtype=float)
        return sum_by_feature(gains[None, :], self.encoder_.sources_).iloc[0]

    def _start(self, features: pd.DataFrame, churned: Labels) -> lightgbm.Dataset:
        parameters = {
            "objective": "binary",
            "metric": "auc",
            "learning_rate": 0.05,
            "num_leaves": self.leaves,
            "min_data_in_leaf": int(np.clip(len(features) // 50, 5, 100)),
            "feature_fraction": 0.5,
            "bagging_fraction": 0.7,
            "bagging_freq": 1,
            "lambda_l2": 10,
            "max_bin": 63,
            "bin_construct_sample_cnt": 20_000,
            "feature_pre_filter": False,
            "seed": SEED,
            # Together, these two give the same trees on any number of threads.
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
