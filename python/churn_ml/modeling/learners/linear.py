"""Linear models. No class weights: they distort probabilities."""

from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression, TweedieRegressor

from churn_ml.modeling.learners.base import Encoded, Learner, Settings
from churn_ml.modeling.rows import Floats

TWEEDIE_POWERS = {"l2": 0, "poisson": 1, "gamma": 2}


class AdditiveLearner(Learner):
    """Its raw score is a constant plus a centred term for each column: its exact SHAP value."""

    intercept_: float

    def raw_scores(self, matrix: Floats) -> Floats:
        # Column by column, not a matrix product, whose rounding depends on a row's neighbours.
        return np.asarray(sum(self.contributions(matrix).T, self.intercept_))


class Linear(AdditiveLearner):
    """A generalised linear model. Under every loss, `C` is the inverse of its ridge penalty."""

    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        settings: Settings = {"C": 1.0, "solver": "newton-cholesky"} | self.settings
        penalty = 1 / settings.pop("C")
        if training.loss == "binary":
            regression = LogisticRegression(alpha=penalty, **settings)
        else:
            # This one sets its penalty against the mean loss, not the sum.
            rows = len(training.labels) if training.weights is None else training.weights.sum()
            regression = TweedieRegressor(
                power=TWEEDIE_POWERS[training.loss], alpha=penalty / rows, **settings
            )
        regression.fit(training.matrix, training.labels, training.weights)
        self.coefficients_ = regression.coef_.ravel()
        self.intercept_ = np.asarray(regression.intercept_).item()
        return self

    def contributions(self, matrix: Floats) -> Floats:
        return np.asarray(matrix * self.coefficients_)
