"""XGBoost, and scikit-learn's gradient boosting."""

from typing import Self

import numpy as np
import xgboost
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.utils.validation import has_fit_parameter

from churn_ml.modeling.learners.base import ROUNDS_WITHOUT_GAIN, Encoded, TreeLearner
from churn_ml.modeling.measures import log_losses
from churn_ml.modeling.parallel import one_thread
from churn_ml.modeling.rows import Floats, Labels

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
        # scikit-learn cannot bin a column that has no value at all.
        matrix = np.where(np.isnan(training.matrix).all(axis=0), 0, training.matrix)
        with one_thread():
            if not held_out:
                self.model_.fit(matrix, training.labels)
            elif has_fit_parameter(self.model_, "X_val"):
                self.model_.fit(
                    matrix, training.labels, X_val=held_out.matrix, y_val=held_out.labels
                )
                self.rounds_ = max(1, int(self.model_.validation_score_.argmax()))
            else:
                self.rounds_ = self._grow_in_stretches(matrix, training.labels, held_out)
        return self

    def _grow_in_stretches(self, matrix: Floats, churned: Labels, held_out: Encoded) -> int:
        """Finds the best round where scikit-learn, before 1.7, cannot watch held-out rows."""
        most, grown, best = self.model_.max_iter, 0, 0
        self.model_.set_params(early_stopping=False, warm_start=True)
        while grown < (wanted := min(most, best + ROUNDS_WITHOUT_GAIN)):
            grown = wanted
            self.model_.set_params(max_iter=grown).fit(matrix, churned)
            stages = self.model_.staged_decision_function(held_out.matrix)
            losses = [log_losses(one.ravel(), held_out.labels).mean() for one in stages]
            best = 1 + int(np.argmin(losses))
        return best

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
