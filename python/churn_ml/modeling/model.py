"""A finished model: what is stored, and what scores and explains."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from churn_ml.modeling import recipes
from churn_ml.modeling.calibration import Calibrator
from churn_ml.modeling.mixes import mixes_in
from churn_ml.modeling.recipes import Recipe
from churn_ml.modeling.rows import Floats, fold_numbers
from churn_ml.modeling.targets import CHURN, Target


@dataclass
class Model:
    """One fit of a recipe or, where the rows to score are also training rows, one per fold."""

    features: list[str]
    fits: list[Recipe]
    calibrator: Calibrator | None = None
    prior_shift: float = 0.0
    target: Target = CHURN

    def raw_scores(self, rows: pd.DataFrame) -> Floats:
        return self._by_fold(rows, recipes.raw_scores)

    def predictions(self, rows: pd.DataFrame) -> pd.DataFrame:
        """In the target's own units: the recipe's `raw` answer, and the one that is `expected`."""
        raw = self.raw_scores(rows)
        calibrated = self.calibrator.transform(raw) if self.calibrator else raw
        return pd.DataFrame(
            {
                "raw": self.target.expected(raw),
                "expected": self.target.expected(calibrated + self.prior_shift),
            },
            index=rows.index,
        )

    def probabilities(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A risk model's predictions, by their names in the marts."""
        return self.predictions(rows).set_axis(["raw_probability", "churn_probability"], axis=1)

    def contributions(self, rows: pd.DataFrame) -> pd.DataFrame:
        """SHAP values in raw scores, a column per feature."""
        values = self._by_fold(
            rows, lambda recipe, part: recipes.contributions(recipe, part, self.features)
        )
        return pd.DataFrame(values, index=rows.index, columns=self.features)

    def readable(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows with the learned number in place of each mix."""
        return self.fits[0][0].preparation_.scored(rows, mixes_in(rows, self.features))

    def _by_fold(
        self, rows: pd.DataFrame, answer: Callable[[Recipe, pd.DataFrame], Floats]
    ) -> Floats:
        if len(self.fits) == 1:
            return answer(self.fits[0], rows)
        folds = fold_numbers(rows, len(self.fits))
        answers = [answer(self.fits[fold], rows[folds == fold]) for fold in np.unique(folds)]
        return np.concatenate(answers)[np.argsort(np.argsort(folds, kind="stable"))]
