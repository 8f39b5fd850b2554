"""Whether a trial shows that its offer moves some customers more than others."""

import numpy as np
from scipy.special import logsumexp

from churn_ml.modeling.effects.trial import Regression
from churn_ml.modeling.rows import Floats

# A difference worth finding is expected to be about the root of this many standard errors wide.
SIGNAL = 12


def log_evidence(matrix: Floats, risk_column: int, regression: Regression) -> float:
    """The log of a Bayes factor against one rate for all, from each column's score test.

    It averages over ways to differ: by one feature, by risk, by both, or a little by everything.
    So it pays for every column that it looks at, and needs no further correction.
    """
    scores, correlations = _score_tests(matrix, regression)
    others = np.arange(len(scores)) != risk_column
    by_risk, overlap = scores[risk_column], correlations[risk_column, others]
    beyond_risk = (scores[others] - overlap * by_risk) / np.sqrt(np.maximum(1 - overlap**2, 0.05))

    variances, directions = np.linalg.eigh(correlations)
    is_real = variances > 1e-3
    variances = variances[is_real]
    along = (scores @ directions)[is_real] / np.sqrt(variances)
    diffuse = [_one(along, k * SIGNAL * variances / len(scores)).sum() for k in (1, 3)]

    ways = [
        _mean(_one(scores[others])),
        _one(by_risk),
        _one(by_risk) + _mean(_one(beyond_risk)),
        _mean(np.array(diffuse)),
    ]
    return _mean(np.array(ways))


def _score_tests(matrix: Floats, regression: Regression) -> tuple[Floats, Floats]:
    weights = regression.weights
    centred = matrix - np.average(matrix, axis=0, weights=weights)
    centred[:, np.ptp(matrix, axis=0) == 0] = 0
    scores = (weights * regression.residuals) @ centred / (regression.spreads(centred) + 1e-12)
    information = (centred.T * weights) @ centred
    sizes = np.sqrt(np.diag(information)) + 1e-12
    return scores, information / np.outer(sizes, sizes)


def _one(scores: Floats, signal: Floats | float = SIGNAL) -> Floats:
    return np.asarray((scores**2 * signal / (1 + signal) - np.log1p(signal)) / 2)


def _mean(logs: Floats) -> float:
    return float(logsumexp(logs) - np.log(len(logs)))
