"""XGBoost's boosted trees."""

from typing import Self

import numpy as np
import xgboost

from churn_ml.modeling.learners.base import ROUNDS_WITHOUT_GAIN, Encoded, TreeLearner
from churn_ml.modeling.rows import Floats

BINS = 63


class XGBoost(TreeLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        settings = dict(self.settings)
        rounds = settings.pop("rounds")
        fixed = {"objective": "binary:logistic", "max_bin": BINS, "nthread": 1, "seed": self.seed}
        self.booster_ = xgboost.train(
            fixed | settings,
            _binned(training),
            rounds,
            evals=[(_plain(held_out), "held_out")] if held_out else None,
            early_stopping_rounds=ROUNDS_WITHOUT_GAIN if held_out else None,
            verbose_eval=False,
        )
        if held_out:
            self.rounds_ = self.booster_.best_iteration + 1
            self.booster_ = self.booster_[: self.rounds_]
        return self

    def raw_scores(self, matrix: Floats) -> Floats:
        margins = self.booster_.predict(xgboost.DMatrix(_narrowed(matrix)), output_margin=True)
        return margins.astype(float)

    def contributions(self, matrix: Floats) -> Floats:
        values = self.booster_.predict(xgboost.DMatrix(_narrowed(matrix)), pred_contribs=True)
        return values[:, :-1].astype(float)

    def gains(self) -> Floats:
        used = self.booster_.get_score(importance_type="total_gain")
        columns = range(self.booster_.num_features())
        return np.array([used.get(f"f{column}", 0) for column in columns], dtype=float)


def _binned(rows: Encoded) -> xgboost.DMatrix:
    if "xgboost" not in rows.cache:
        rows.cache["xgboost"] = xgboost.QuantileDMatrix(
            _narrowed(rows.matrix), rows.labels, max_bin=BINS, nthread=1
        )
    binned: xgboost.DMatrix = rows.cache["xgboost"]
    return binned


def _plain(rows: Encoded) -> xgboost.DMatrix:
    """On binned rows, each round's predictions would take several times as long as its fit."""
    return xgboost.DMatrix(_narrowed(rows.matrix), rows.labels, nthread=1)


def _narrowed(matrix: Floats) -> Floats:
    """XGBoost reads 32-bit floats, and refuses a number that overflows one."""
    return np.clip(matrix, -1e37, 1e37)
