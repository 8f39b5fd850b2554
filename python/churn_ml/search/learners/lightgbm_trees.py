"""LightGBM, and two older ensembles grown on its histograms, many times faster than by sorting."""

from typing import Any, Self

import lightgbm
import numpy as np
from scipy.special import logit

from churn_ml.modeling.measures import log_losses
from churn_ml.modeling.rows import Floats
from churn_ml.search.learners.base import ROUNDS_WITHOUT_GAIN, Encoded, Settings, TreeLearner

FIXED = {
    "max_bin": 63,
    "bin_construct_sample_cnt": 20_000,
    "data_random_seed": 0,
    "feature_pre_filter": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}


class LightGBM(TreeLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        self._grow({"objective": "binary", "bagging_freq": 1}, training, held_out)
        return self

    def log_odds(self, matrix: Floats) -> Floats:
        return np.asarray(self.booster_.predict(matrix, raw_score=True))

    def contributions(self, matrix: Floats) -> Floats:
        return np.asarray(self.booster_.predict(matrix, pred_contrib=True))[:, :-1]

    def gains(self) -> Floats:
        return np.asarray(self.booster_.feature_importance("gain"), dtype=float)

    def _grow(
        self, parameters: Settings, training: Encoded, held_out: Encoded | None, loss: Any = None
    ) -> None:
        settings = dict(self.settings)
        rounds = settings.pop("rounds")
        binned = _binned(training)
        watched = [_binned(held_out, binned)] if held_out else []
        self.booster_ = lightgbm.train(
            FIXED | parameters | settings | {"seed": self.seed},
            binned,
            rounds,
            valid_sets=watched,
            feval=loss,
            callbacks=[lightgbm.early_stopping(ROUNDS_WITHOUT_GAIN, verbose=False)] * len(watched),
        )
        if held_out:
            self.rounds_ = self.booster_.best_iteration


class AdaBoost(LightGBM):
    """Gentle AdaBoost: each shallow tree is fitted to the labels, weighted by exponential loss."""

    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        if not any(map(_binned(training).feature_num_bin, range(training.matrix.shape[1]))):
            # With nothing to split on, LightGBM refuses our loss. Any loss gives the base rate.
            self.intercept_ = 0.0
            return super().fit(training, held_out)
        self.intercept_ = float(logit(training.churned.mean()))
        half_signs: Floats = np.where(training.churned, 0.5, -0.5)

        def exponential_loss(scores: Floats, _: object) -> tuple[Floats, Floats]:
            # AdaBoost's own score is half the log-odds. The cap keeps a hopeless row finite.
            weights = np.exp(np.minimum(-half_signs * (scores + self.intercept_), 10))
            return -half_signs * weights, weights / 4

        def held_out_loss(scores: Floats, rows: lightgbm.Dataset) -> tuple[str, float, bool]:
            churned = np.asarray(rows.get_label(), dtype=bool)
            return "log loss", log_losses(scores + self.intercept_, churned).mean(), False

        self._grow(
            {"objective": exponential_loss, "metric": "none"}, training, held_out, held_out_loss
        )
        return self

    def log_odds(self, matrix: Floats) -> Floats:
        return super().log_odds(matrix) + self.intercept_


class RandomForest(LightGBM):
    """Bagged trees that choose among random columns at each split, and average churn rates."""

    # Keeps the log-odds of a unanimous forest finite.
    SHRINKAGE = 0.002

    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        # 0.632 is the share of distinct rows in a bootstrap sample.
        forest = {"boosting": "rf", "bagging_fraction": 0.632, "bagging_freq": 1, "num_leaves": 64}
        # A tree that finds no split votes 0, so the trees learn departures from the overall rate.
        self.rate_ = float(training.churned.mean())
        _binned(training).set_label(training.churned - self.rate_)
        self._grow(
            forest | {"objective": "regression", "boost_from_average": False}, training, None
        )
        return self

    def log_odds(self, matrix: Floats) -> Floats:
        return self._as_log_odds(np.asarray(self.booster_.predict(matrix)))

    def contributions(self, matrix: Floats) -> Floats:
        """TreeSHAP of the probability, stretched in each row to span the change in log-odds."""
        values = np.asarray(self.booster_.predict(matrix, pred_contrib=True))
        values /= self.booster_.num_trees()
        shares, usual = values[:, :-1], values[:, -1]
        change = shares.sum(axis=1)
        change[np.abs(change) < 1e-9] = 1e-9
        stretch = (self._as_log_odds(usual + change) - self._as_log_odds(usual)) / change
        return np.asarray(shares * stretch[:, None])

    def _as_log_odds(self, departures: Floats) -> Floats:
        return np.asarray(logit(self.rate_ + departures * (1 - self.SHRINKAGE)))


def _binned(rows: Encoded, like: lightgbm.Dataset | None = None) -> lightgbm.Dataset:
    if "lightgbm" not in rows.cache:
        rows.cache["lightgbm"] = lightgbm.Dataset(
            rows.matrix, rows.churned, reference=like, params=FIXED, free_raw_data=False
        ).construct()
    binned: lightgbm.Dataset = rows.cache["lightgbm"]
    return binned
