"""A finished model: what is stored, and what scores and explains."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from churn_ml.modeling import recipes
from churn_ml.modeling.calibration import Calibrator, probability
from churn_ml.modeling.recipes import Recipe
from churn_ml.modeling.rows import Floats, fold_numbers


@dataclass
class Model:
    """One fit of a recipe or, where the rows to score are also training rows, one per fold."""

    features: list[str]
    fits: list[Recipe]
    calibrator: Calibrator | None = None
    prior_shift: float = 0.0

    def log_odds(self, rows: pd.DataFrame) -> Floats:
        return self._by_fold(rows, recipes.log_odds)

    def probabilities(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The recipe's own probability, then calibrated, then at the true churn rate."""
        raw = self.log_odds(rows)
        calibrated = self.calibrator.transform(raw) if self.calibrator else raw
        return pd.DataFrame(
            {
                "raw_probability": probability(raw),
                "churn_probability": probability(calibrated + self.prior_shift),
            },
            index=rows.index,
        )

    def contributions(self, rows: pd.DataFrame) -> pd.DataFrame:
        """SHAP values in raw log-odds, a column per feature."""
        values = self._by_fold(
            rows, lambda recipe, part: recipes.contributions(recipe, part, self.features)
        )
        return pd.DataFrame(values, index=rows.index, columns=self.features)

    def _by_fold(
        self, rows: pd.DataFrame, answer: Callable[[Recipe, pd.DataFrame], Floats]
    ) -> Floats:
        if len(self.fits) == 1:
            return answer(self.fits[0], rows)
        folds = fold_numbers(rows, len(self.fits))
        answers = [answer(self.fits[fold], rows[folds == fold]) for fold in np.unique(folds)]
        return np.concatenate(answers)[np.argsort(np.argsort(folds, kind="stable"))]
