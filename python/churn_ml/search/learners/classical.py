"""The learners that read a scaled matrix."""

from typing import Self

import lightgbm
import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import ThreadpoolController

from churn_ml.modeling.rows import Floats
from churn_ml.search.learners.base import Encoded, Learner
from churn_ml.search.learners.lightgbm_trees import FIXED

_threads = ThreadpoolController()


class AdditiveLearner(Learner):
    """Its log-odds are a constant plus a centred term for each column: its exact SHAP value."""

    intercept_: float

    def log_odds(self, matrix: Floats) -> Floats:
        # Column by column, so that a row's rounding does not depend on its neighbours.
        return np.asarray(sum(self.contributions(matrix).T, self.intercept_))


class Logistic(AdditiveLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        regression = LogisticRegression(solver="newton-cholesky", **self.settings)
        regression.fit(training.matrix, training.churned)
        self.coefficients_ = regression.coef_[0]
        self.intercept_ = float(regression.intercept_[0])
        return self

    def contributions(self, matrix: Floats) -> Floats:
        return np.asarray(matrix * self.coefficients_)


class NaiveBayes(AdditiveLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        gaussians = GaussianNB(**self.settings).fit(training.matrix, training.churned)
        self.means_, self.variances_ = gaussians.theta_, np.maximum(gaussians.var_, 1e-12)
        self.centres_ = self._evidence(training.matrix).mean(axis=0)
        self.intercept_ = float(logit(training.churned.mean()) + self.centres_.sum())
        return self

    def contributions(self, matrix: Floats) -> Floats:
        return np.asarray(self._evidence(matrix) - self.centres_)

    def _evidence(self, matrix: Floats) -> Floats:
        """Each column's log-likelihood as a churner's, less that as a stayer's."""
        as_stayer, as_churner = (
            -((matrix - mean) ** 2 / variance + np.log(variance)) / 2
            for mean, variance in zip(self.means_, self.variances_, strict=True)
        )
        return np.asarray(as_churner - as_stayer)


class NearestNeighbours(Learner):
    # Scoring measures the distance to each of these.
    MOST_REFERENCE_ROWS = 5_000

    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        kept = np.random.default_rng(self.seed).permutation(len(training.churned))
        kept = kept[: self.MOST_REFERENCE_ROWS]
        self.reference_, self.churned_ = training.matrix[kept], training.churned[kept]
        return self

    def log_odds(self, matrix: Floats) -> Floats:
        count = min(self.settings["neighbours"], len(self.churned_))
        index = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(self.reference_)
        with _threads.limit(limits=1):
            nearest = index.kneighbors(matrix, return_distance=False)
        # One more vote, at the overall rate, keeps a unanimous neighbourhood finite.
        votes = self.churned_[nearest].sum(axis=1) + self.churned_.mean()
        return np.asarray(logit(votes / (count + 1)))

    def contributions(self, matrix: Floats) -> Floats:
        """TreeSHAP of trees that imitate this model, whose own would take thousands of searches.

        What the imitation misses in a row is shared among the columns, by the size of their values.
        """
        targets = lightgbm.Dataset(self.reference_, self.log_odds(self.reference_), params=FIXED)
        imitation = lightgbm.train(FIXED | {"num_leaves": 16, "min_data_in_leaf": 5}, targets, 150)
        values = np.asarray(imitation.predict(matrix, pred_contrib=True))
        missed = self.log_odds(matrix) - values.sum(axis=1)
        sizes = np.abs(values[:, :-1]) + 1e-12
        return np.asarray(values[:, :-1] + sizes * (missed / sizes.sum(axis=1))[:, None])
