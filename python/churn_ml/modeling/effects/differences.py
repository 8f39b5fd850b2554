"""Learns how far each customer's rate is from the average one."""

from typing import ClassVar

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from churn_ml.modeling.effects.trial import RISK, Regression
from churn_ml.modeling.estimators import Estimator
from churn_ml.modeling.learners.base import Encoded
from churn_ml.modeling.learners.linear import Linear
from churn_ml.modeling.learners.sparse import SparseSteps
from churn_ml.modeling.learners.trees import LightGBM
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import FOLDS, Recipe, out_of_fold, refit
from churn_ml.modeling.rows import SEED, Floats, Labels, fold_numbers
from churn_ml.modeling.targets import Target

DIFFERENCE = Target("trial_residual", "l2", "trial_precision")
# The usual shares weigh as much as a result of this many standard errors.
PULL_TO_USUAL = 1.4


class Member(Estimator):
    """An estimator that counts for as much as held-out rows say that it should."""

    USUAL_SHARE: ClassVar[float]
    is_scaled = True
    strength_ = 1.0

    def raw_scores(self, rows: pd.DataFrame) -> Floats:
        return self.strength_ * super().raw_scores(rows)


class FewFeatures(Member):
    USUAL_SHARE = 0.6

    def learner(self, training: Encoded) -> SparseSteps:
        return SparseSteps({"favoured": self.preparation_.sources_.index(RISK)}, SEED)


class ManyFeatures(Member):
    USUAL_SHARE = 0.0

    def learner(self, training: Encoded) -> Linear:
        assert training.weights is not None
        return Linear({"C": 3 / training.weights.sum()}, SEED)


class FeaturePairs(Member):
    USUAL_SHARE = 0.4

    def learner(self, training: Encoded) -> LightGBM:
        settings = {
            "rounds": 50,
            "learning_rate": 0.08,
            "max_depth": 2,
            "num_leaves": 4,
            "max_bin": 15,
            "min_data_in_leaf": max(50, len(training.labels) // 50),
            "feature_fraction": 0.7,
        }
        return LightGBM(settings, SEED)


MEMBERS: list[type[Member]] = [FewFeatures, ManyFeatures, FeaturePairs]


def fit_differences(
    rows: pd.DataFrame, features: list[str], regression: Regression
) -> tuple[Model, Model]:
    """A model for new rows, and one that gives each of these rows a fit which did not see it."""
    rows = rows.assign(trial_residual=regression.residuals, trial_precision=regression.weights)
    recipe: Recipe = [member() for member in MEMBERS]
    fits = [fit for fit, _ in out_of_fold(recipe, rows, features, DIFFERENCE)]
    folds = fold_numbers(rows, FOLDS)
    answers = np.column_stack(
        [
            Model(features, [[it] for it in same]).raw_scores(rows)
            for same in zip(*fits, strict=True)
        ]
    )

    def weigh(fit: Recipe, judges: Labels) -> Recipe:
        roots = np.sqrt(regression.weights * judges)
        usual = np.array([member.USUAL_SHARE for member in MEMBERS])
        shares, _ = nnls(
            np.vstack([answers * roots[:, None], PULL_TO_USUAL * np.eye(len(usual))]),
            np.concatenate([regression.residuals * roots, PULL_TO_USUAL * usual]),
        )
        for member, share in zip(fit, shares, strict=True):
            # A recipe takes the mean of its members.
            member.strength_ = float(share * len(fit))
        return fit

    whole = refit({"only": recipe}, rows, features, DIFFERENCE)["only"]
    by_fold = [weigh(fit, folds != fold) for fold, fit in enumerate(fits)]
    return (
        Model(features, [weigh(whole, np.ones(len(rows), bool))], target=DIFFERENCE),
        Model(features, by_fold, target=DIFFERENCE),
    )
