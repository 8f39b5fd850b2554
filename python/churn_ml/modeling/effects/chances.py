"""The chance of contact in a trial that did not record it."""

import numpy as np
import pandas as pd
from scipy.stats import norm

from churn_ml.modeling.effects.trial import IS_CONTACT
from churn_ml.modeling.encoding import Preparation
from churn_ml.modeling.estimators import LinearModel, TreeModel
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import out_of_fold
from churn_ml.modeling.rows import Floats
from churn_ml.modeling.targets import Target

CONTACTED = Target(IS_CONTACT, "binary")
FALSE_ALARMS = 1e-5
LEAST_CHANCE = 0.01
# With fewer in an arm, a rare value could pass for a pattern.
LEAST_PER_ARM = 200
LEAST_EXPECTED = 20


def contact_chances(rows: pd.DataFrame, features: list[str]) -> Floats:
    """The share of contacts or, where the features plainly tell the arm, a cross-fitted model."""
    is_contact = CONTACTED.labels(rows)
    share = is_contact.mean()
    if min(share, 1 - share) * len(rows) < LEAST_PER_ARM or _is_even(rows[features], is_contact):
        return np.full(len(rows), share)
    folds = out_of_fold([LinearModel(), TreeModel(100, 0.1)], rows, features, CONTACTED)
    model = Model(features, [fit for fit, _ in folds], target=CONTACTED)
    return np.asarray(model.predictions(rows)["expected"].clip(LEAST_CHANCE, 1 - LEAST_CHANCE))


def _is_even(features: pd.DataFrame, is_contact: Floats) -> bool:
    matrix = Preparation(is_scaled=True).fit_transform(features)
    halves = np.hstack([matrix > np.median(matrix, axis=0), matrix < np.median(matrix, axis=0)])
    sizes, share = halves.sum(axis=0), is_contact.mean()
    variances = sizes * (1 - sizes / len(halves)) * share * (1 - share)
    is_telling = variances >= LEAST_EXPECTED
    scores = ((is_contact - share) @ halves)[is_telling] / np.sqrt(variances[is_telling])
    return bool((np.abs(scores) < norm.isf(FALSE_ALARMS / halves.shape[1])).all())
