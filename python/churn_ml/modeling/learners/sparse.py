"""A regression for a weak signal in a few columns."""

from typing import Self

import numpy as np
from scipy.special import logsumexp

from churn_ml.modeling.learners.base import Encoded, Learner
from churn_ml.modeling.rows import Floats

TERMS = 6
SWEEPS = 8
# A real term's square, in squared standard errors, is about one of these.
SIGNALS = np.array([[4.0], [16.0], [64.0]])
QUANTILES = [0.2, 0.4, 0.6, 0.8]
FAVOURED_QUANTILES = [0.2, 0.4, 0.6, 0.7, 0.8, 0.9]


class SparseSteps(Learner):
    """A sum of a few terms, each a slope or a step in one column, averaged over which it is.

    This is the sum of single effects of Wang, Sarkar, Carbonetto and Stephens. Weights must be
    precisions. The column at `favoured` gets a quarter of the prior.
    """

    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        matrix, weights, favoured = training.matrix, training.weights, self.settings["favoured"]
        assert weights is not None
        steps = [
            (column, cut)
            for column, values in enumerate(matrix.T)
            for cut in _cuts(values, FAVOURED_QUANTILES if column == favoured else QUANTILES)
        ]
        self.sources_ = np.array([*range(matrix.shape[1]), *(column for column, _ in steps)])
        self.cuts_ = np.array([cut for _, cut in steps])
        prior = 1 / np.bincount(self.sources_)[self.sources_]
        prior[self.sources_ == favoured] *= matrix.shape[1] / 3

        basis = np.hstack([matrix, matrix[:, self.sources_[matrix.shape[1] :]] > self.cuts_])
        self.means_ = weights @ basis / weights.sum()
        basis -= self.means_
        basis *= np.sqrt(weights)[:, None]
        pulls = (np.sqrt(weights) * training.labels) @ basis
        self.coefficients_ = _posterior_means(basis.T @ basis, pulls, prior / prior.sum())
        return self

    def raw_scores(self, matrix: Floats) -> Floats:
        return np.asarray(sum(self.contributions(matrix).T), dtype=float)

    def contributions(self, matrix: Floats) -> Floats:
        width = matrix.shape[1]
        terms = np.asfortranarray((matrix - self.means_[:width]) * self.coefficients_[:width])
        for at, cut in enumerate(self.cuts_, width):
            column = self.sources_[at]
            terms[:, column] += ((matrix[:, column] > cut) - self.means_[at]) * self.coefficients_[
                at
            ]
        return terms


def _cuts(values: Floats, quantiles: list[float]) -> Floats:
    """None for a column of two values, whose slope is its step."""
    if ((values == values.min()) | (values == values.max())).all():
        return np.empty(0)
    cuts = np.unique(np.quantile(values, quantiles, method="lower"))
    return np.asarray(cuts[cuts < values.max()])


def _posterior_means(information: Floats, pulls: Floats, prior: Floats) -> Floats:
    precisions = np.diag(information) + 1e-9
    shrinkage = SIGNALS / (1 + SIGNALS)
    log_prior = np.log(prior / len(SIGNALS)) - np.log1p(SIGNALS) / 2
    terms = np.zeros((TERMS, len(pulls)))
    for _ in range(SWEEPS):
        for term in terms:
            left = pulls - information @ (terms.sum(axis=0) - term)
            log_odds = log_prior + shrinkage * left**2 / precisions / 2
            # Each term is as likely as not to be nothing at all.
            chances = np.exp(log_odds - np.logaddexp(logsumexp(log_odds), 0))
            term[:] = (chances * shrinkage).sum(axis=0) * left / precisions
    return np.asarray(terms.sum(axis=0))
