"""XGBoost, and scikit-learn's gradient boosting."""

from typing import Self

import numpy as np
import xgboost
from sklearn.ensemble import HistGradientBoostingClassifier

from churn_ml.modeling.learners.base import ROUNDS_WITHOUT_GAIN, Encoded, TreeLearner
from churn_ml.modeling.parallel import one_thread
from churn_ml.modeling.rows import Floats

BINS = 63


class XGBoost(TreeLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        settings = dict(self.settings)
        rounds = settings.pop("rounds")
        fixed = {"objective": "binary:logistic", "max_bin": BINS, "nthread": 1, "seed": self.seed}
        binned = _binned(training)
        self.booster_ = xgboost.train(
            fixed | settings,
            binned,
            rounds,
            evals=[(_binned(held_out, binned), "held_out")] if held_out else None,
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


class GradientBoosting(TreeLearner):
    def fit(self, training: Encoded, held_out: Encoded | None = None) -> Self:
        settings = dict(self.settings)
        self.model_ = HistGradientBoostingClassifier(
            max_iter=settings.pop("rounds"),
            max_bins=BINS,
            early_stopping=held_out is not None,
            n_iter_no_change=ROUNDS_WITHOUT_GAIN,
            random_state=self.seed,
            **settings,
        )
        watched = {"X_val": held_out.matrix, "y_val": held_out.labels} if held_out else {}
        # scikit-learn cannot bin a column that has no value at all.
        matrix = np.where(np.isnan(training.matrix).all(axis=0), 0, training.matrix)
        with one_thread():
            self.model_.fit(matrix, training.labels, **watched)
        if held_out:
            self.rounds_ = max(1, int(self.model_.validation_score_.argmax()))
        return self

    def raw_scores(self, matrix: Floats) -> Floats:
        with one_thread():
            return np.asarray(self.model_.decision_function(matrix))

    def contributions(self, matrix: Floats) -> Floats:
        # Imported late: it takes seconds, and the other trees carry their own TreeSHAP.
        from shap import TreeExplainer

        return np.asarray(TreeExplainer(self.model_).shap_values(matrix, check_additivity=False))

    def gains(self) -> Floats:
        # scikit-learn has no public view of these trees.
        nodes = np.concatenate([tree.nodes for (tree,) in self.model_._predictors])
        splits = nodes[nodes["is_leaf"] == 0]
        gains = np.bincount(splits["feature_idx"], splits["gain"], self.model_.n_features_in_)
        return gains.astype(float)


def _binned(rows: Encoded, like: xgboost.DMatrix | None = None) -> xgboost.DMatrix:
    if "xgboost" not in rows.cache:
        rows.cache["xgboost"] = xgboost.QuantileDMatrix(
            _narrowed(rows.matrix), rows.labels, ref=like, max_bin=BINS, nthread=1
        )
    binned: xgboost.DMatrix = rows.cache["xgboost"]
    return binned


def _narrowed(matrix: Floats) -> Floats:
    """XGBoost reads 32-bit floats, and refuses a number that overflows one."""
    return np.clip(matrix, -1e37, 1e37)
