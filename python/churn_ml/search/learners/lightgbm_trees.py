"""Two older ensembles, grown on LightGBM's histograms, many times faster than by sorting."""

from typing import Self

import lightgbm
import numpy as np
from scipy.special import logit

from churn_ml.modeling.learners.base import Encoded
from churn_ml.modeling.learners.trees import AT_THE_BEST, LightGBM, Stopping
from churn_ml.modeling.measures import log_losses
from churn_ml.modeling.rows import Floats


class AdaBoost(LightGBM):
    """Gentle AdaBoost: each shallow tree is fitted to the labels, weighted by exponential loss."""

    def fit(
        self, training: Encoded, held_out: Encoded | None = None, stopping: Stopping = AT_THE_BEST
    ) -> Self:
        if not any(map(self._binned(training).feature_num_bin, range(training.matrix.shape[1]))):
            # With nothing to split on, LightGBM refuses our loss. Any loss gives the base rate.
            self.intercept_ = 0.0
            return super().fit(training, held_out, stopping)
        self.intercept_ = float(logit(training.labels.mean()))
        half_signs: Floats = np.where(training.labels, 0.5, -0.5)

        def exponential_loss(scores: Floats, _: object) -> tuple[Floats, Floats]:
            # AdaBoost's own score is half the log-odds. The cap keeps a hopeless row finite.
            weights = np.exp(np.minimum(-half_signs * (scores + self.intercept_), 10))
            return -half_signs * weights, weights / 4

        def held_out_loss(scores: Floats, rows: lightgbm.Dataset) -> tuple[str, float, bool]:
            churned = np.asarray(rows.get_label(), dtype=bool)
            return "log loss", log_losses(scores + self.intercept_, churned).mean(), False

        ours = {"objective": "none", "metric": "none"}
        return self._grow(ours, training, held_out, stopping, exponential_loss, held_out_loss)

    def raw_scores(self, matrix: Floats) -> Floats:
        return super().raw_scores(matrix) + self.intercept_


class RandomForest(LightGBM):
    """Bagged trees that choose among random columns at each split, and average churn rates."""

    # Keeps the log-odds of a unanimous forest finite.
    SHRINKAGE = 0.002

    def fit(
        self, training: Encoded, held_out: Encoded | None = None, stopping: Stopping = AT_THE_BEST
    ) -> Self:
        # 0.632 is the share of distinct rows in a bootstrap sample.
        forest = {"boosting": "rf", "bagging_fraction": 0.632, "num_leaves": 64}
        # A tree that finds no split votes 0, so the trees learn departures from the overall rate.
        self.rate_ = float(training.labels.mean())
        self._binned(training).set_label(training.labels - self.rate_)
        return self._grow(forest | {"objective": "l2", "boost_from_average": False}, training)

    def raw_scores(self, matrix: Floats) -> Floats:
        return self._as_log_odds(self._predict(matrix))

    def contributions(self, matrix: Floats) -> Floats:
        """TreeSHAP of the probability, stretched in each row to span the change in log-odds."""
        values = self._predict(matrix, pred_contrib=True)
        values /= self.booster_.num_trees()
        shares, usual = values[:, :-1], values[:, -1]
        change = shares.sum(axis=1)
        change[np.abs(change) < 1e-9] = 1e-9
        stretch = (self._as_log_odds(usual + change) - self._as_log_odds(usual)) / change
        return np.asarray(shares * stretch[:, None])

    def _as_log_odds(self, departures: Floats) -> Floats:
        return np.asarray(logit(self.rate_ + departures * (1 - self.SHRINKAGE)))
