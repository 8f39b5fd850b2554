"""The learners that read a scaled matrix."""

from typing import Self

import lightgbm
import numpy as np
from scipy.special import logit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors

from churn_ml.modeling.learners.base import Encoded, Learner
from churn_ml.modeling.learners.linear import AdditiveLearner
from churn_ml.modeling.learners.trees import DEFAULTS
from churn_ml.modeling.parallel import one_thread
from churn_ml.modeling.rows import Floats


class NaiveBayes(AdditiveLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        gaussians = GaussianNB(**self.settings).fit(training.matrix, training.labels)
        self.means_, self.variances_ = gaussians.theta_, np.maximum(gaussians.var_, 1e-12)
        self.centres_ = self._evidence(training.matrix).mean(axis=0)
        self.intercept_ = float(logit(training.labels.mean()) + self.centres_.sum())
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
        kept = np.random.default_rng(self.seed).permutation(len(training.labels))
        kept = kept[: self.MOST_REFERENCE_ROWS]
        self.reference_, self.churned_ = training.matrix[kept], training.labels[kept]
        return self

    def raw_scores(self, matrix: Floats) -> Floats:
        count = min(self.settings["neighbours"], len(self.churned_))
        index = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(self.reference_)
        with one_thread():
            nearest = index.kneighbors(matrix, return_distance=False)
        # One more vote, at the overall rate, keeps a unanimous neighbourhood finite.
        votes = self.churned_[nearest].sum(axis=1) + self.churned_.mean()
        return np.asarray(logit(votes / (count + 1)))

    def contributions(self, matrix: Floats) -> Floats:
        """TreeSHAP of trees that imitate this model, whose own would take thousands of searches.

        What the imitation misses in a row is shared among the columns, by the size of their values.
        """
        targets = lightgbm.Dataset(
            self.reference_, self.raw_scores(self.reference_), params=DEFAULTS
        )
        imitation = lightgbm.train(
            DEFAULTS | {"num_leaves": 16, "min_data_in_leaf": 5}, targets, 150
        )
        values = np.asarray(imitation.predict(matrix, pred_contrib=True, num_threads=1))
        missed = self.raw_scores(matrix) - values.sum(axis=1)
        sizes = np.abs(values[:, :-1]) + 1e-12
        return np.asarray(values[:, :-1] + sizes * (missed / sizes.sum(axis=1))[:, None])
