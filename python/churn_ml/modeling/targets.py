"""What a model learns: a column, the loss that judges it, and how much each row counts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from churn_ml.modeling.measures import log_losses
from churn_ml.modeling.rows import Floats

# These are also LightGBM's names.
Loss = Literal["binary", "poisson", "gamma", "l2"]

# Past this, a probability would round to exactly 0 or 1.
MOST_LOG_ODDS = 30


def probability(log_odds: Floats) -> Floats:
    return np.asarray(expit(np.clip(log_odds, -MOST_LOG_ODDS, MOST_LOG_ODDS)))


INVERSE_LINKS: dict[Loss, Callable[[Floats], Floats]] = {
    "binary": probability,
    "poisson": np.exp,
    "gamma": np.exp,
    "l2": np.asarray,
}
ROW_LOSSES: dict[Loss, Callable[[Floats, NDArray[Any]], Floats]] = {
    "binary": log_losses,
    "poisson": lambda raw, labels: np.exp(raw) - labels * raw,
    "gamma": lambda raw, labels: labels * np.exp(-raw) + raw,
    "l2": lambda raw, labels: (labels - raw) ** 2,
}


@dataclass(frozen=True)
class Target:
    """Estimators answer in raw scores: log-odds if binary, the value for l2, and else its log."""

    column: str
    loss: Loss
    weight_column: str | None = None

    def labels(self, rows: pd.DataFrame) -> NDArray[Any]:
        return rows[self.column].to_numpy(dtype=bool if self.loss == "binary" else float)

    def weights(self, rows: pd.DataFrame) -> Floats | None:
        return rows[self.weight_column].to_numpy(dtype=float) if self.weight_column else None

    def expected(self, raw_scores: Floats) -> Floats:
        return INVERSE_LINKS[self.loss](raw_scores)

    def losses(self, raw_scores: Floats, rows: pd.DataFrame) -> Floats:
        """Each row's loss, less the part that no score can change, times its relative weight."""
        losses = ROW_LOSSES[self.loss](raw_scores, self.labels(rows))
        weights = self.weights(rows)
        return losses if weights is None else losses * weights / weights.mean()


CHURN = Target("churned", "binary")
