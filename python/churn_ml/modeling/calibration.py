"""From a model's log-odds to probabilities that can be spent on."""

from typing import Self

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.base import BaseEstimator

from churn_ml.log import log
from churn_ml.modeling.measures import Gain, log_losses
from churn_ml.modeling.parallel import one_thread
from churn_ml.modeling.recipes import FOLDS, Recipe, out_of_fold, raw_scores
from churn_ml.modeling.rows import Floats, Labels, labels

ENOUGH_CALIBRATION_ROWS = 20_000
# Five weights fitted to noise gain less log-likelihood than this, 19 times in 20.
GAIN_BY_CHANCE = 5.5


class Calibrator(BaseEstimator):  # type: ignore[misc]
    """A bent line through the log-odds, with its bends near the top, where the money is spent.

    Every slope is positive, so unlike isotonic regression it keeps the ranking and adds no ties.
    """

    KNOT_QUANTILES = (0.5, 0.8, 0.95)
    LEAST_SLOPE = 0.1

    def fit(self, log_odds: Floats, churned: Labels, shift: float = 0.0) -> Self:
        """With a prior `shift`, the line is made to hold at the true churn rate."""
        row_weights = _weights(churned, shift)
        self.knots_ = np.quantile(log_odds, self.KNOT_QUANTILES)
        pieces = self._pieces(log_odds)
        unchanged = np.array([self.knots_[0], *np.ones(len(self.knots_) + 1)])

        def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
            calibrated = (pieces * weights).sum(axis=1)
            errors = row_weights * (expit(calibrated + shift) - churned)
            # The pull towards no change steadies a piece that holds few rows.
            change = weights - unchanged
            loss = _losses(calibrated, churned, shift).sum() + (change**2).sum()
            return loss, (pieces * errors[:, None]).sum(axis=0) + 2 * change

        bounds = [(None, None), *[(self.LEAST_SLOPE, None)] * (len(unchanged) - 1)]
        with one_thread():
            self.weights_ = minimize(loss_and_gradient, unchanged, jac=True, bounds=bounds).x
        return self

    def transform(self, log_odds: Floats) -> Floats:
        return np.asarray(sum((self._pieces(log_odds) * self.weights_).T))

    def _pieces(self, log_odds: Floats) -> Floats:
        """A constant, then how far each value runs along each piece of the line."""
        lows, highs = [-np.inf, *self.knots_], [*self.knots_, np.inf]
        starts = [self.knots_[0], *self.knots_]
        runs = np.clip(log_odds[:, None], lows, highs) - starts
        return np.column_stack([np.ones(len(log_odds)), runs])


def helpful_calibrator(
    recipe: Recipe,
    train: pd.DataFrame,
    validation: pd.DataFrame,
    features: list[str],
    population_rate: float | None,
) -> Calibrator | None:
    """Learned on out-of-fold training rows, and kept if it lowers validation log loss.

    A prior correction magnifies errors in the tail, where validation has too few rows to see
    them. With one, the calibrator is kept unless it is worse by a paired standard error.
    """
    raw, churned = raw_scores(recipe, validation), labels(validation)
    shift = prior_shift(float(labels(train).mean()), population_rate)

    def gain(calibrator: Calibrator) -> Gain:
        saved = _losses(raw, churned, shift) - _losses(calibrator.transform(raw), churned, shift)
        return Gain(float(saved.sum()), float(saved.std() * np.sqrt(len(saved))))

    # No calibrator does better on validation than one fitted there, and this spares the refits.
    if population_rate is None and gain(Calibrator().fit(raw, churned)).size < GAIN_BY_CHANCE:
        log.info("The probabilities need no calibration")
        return None

    folds = min(FOLDS, round(FOLDS * ENOUGH_CALIBRATION_ROWS / len(train)) or 1)
    fits = out_of_fold(recipe, train, features, first_folds=folds)
    held_out = [(fit, unseen) for fit, unseen in fits if len(unseen)]
    calibrator = Calibrator().fit(
        np.concatenate([raw_scores(fit, unseen) for fit, unseen in held_out]),
        np.concatenate([labels(unseen) for _, unseen in held_out]),
        shift,
    )
    gained = gain(calibrator)
    helps = gained.size > (0 if population_rate is None else -gained.standard_error)
    log.info(f"Calibration {'is kept' if helps else 'does not help, and is left out'}")
    return calibrator if helps else None


def prior_shift(sample_rate: float, population_rate: float | None) -> float:
    """What to add to log-odds learned at one churn rate, to hold at another."""
    return 0.0 if population_rate is None else float(logit(population_rate) - logit(sample_rate))


def _weights(churned: Labels, shift: float) -> Floats:
    """Restores the true class balance: whichever class was thinned out counts for more."""
    return np.exp(np.where(churned, max(shift, 0), max(-shift, 0)))


def _losses(log_odds: Floats, churned: Labels, shift: float) -> Floats:
    return _weights(churned, shift) * log_losses(log_odds + shift, churned)
