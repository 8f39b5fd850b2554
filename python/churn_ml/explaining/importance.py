"""Which features a model leans on, other than by SHAP."""

from itertools import batched

import numpy as np
import pandas as pd

from churn_ml.modeling.estimators import TreeModel
from churn_ml.modeling.measures import auc
from churn_ml.modeling.model import Model
from churn_ml.modeling.rows import SEED, labels

REPEATS = 3
# Rows are sampled to keep the predictions over all features and repeats near this many.
PREDICTION_BUDGET = 100_000
LEAST_ROWS_PER_CLASS = 200
BATCH_CELLS = 1_000_000


def permutation_importance(
    model: Model, rows: pd.DataFrame, features: list[str] | None = None
) -> pd.DataFrame:
    """The AUC lost when one feature is shuffled: its mean and spread over the repeats."""
    features = features or model.features
    per_class = max(LEAST_ROWS_PER_CLASS, PREDICTION_BUDGET // (2 * REPEATS * len(features)))
    # AUC does not depend on the class balance, and equal classes measure it best.
    # Each repeat has rows of its own, so that the spread shows the luck of the sample too.
    random = np.random.default_rng(SEED)
    classes = [np.flatnonzero(labels(rows) == outcome) for outcome in (False, True)]
    own = np.concatenate([random.permutation(one)[:per_class] for one in classes * REPEATS])
    churned = labels(rows)[own[: len(own) // REPEATS]]
    intact_aucs = auc(model.raw_scores(rows.take(own)).reshape(REPEATS, -1), churned)
    donors = random.integers(len(rows), size=len(own))

    # Several features to a call, each spoiled in its own copy of the rows.
    spoiled_aucs = []
    for names in batched(features, max(1, BATCH_CELLS // (len(own) * rows.shape[1])), strict=False):
        spoiled = rows.take(np.tile(own, len(names))).reset_index(drop=True)
        for name in names:
            sources = np.concatenate([donors if it == name else own for it in names])
            spoiled[name] = rows[name].array.take(sources)
        scores = model.raw_scores(spoiled).reshape(len(names), REPEATS, -1)
        spoiled_aucs += list(auc(scores, churned))
    losses = pd.DataFrame(intact_aucs - spoiled_aucs, index=features)
    return pd.DataFrame({"importance": losses.mean(axis=1), "spread": losses.std(axis=1)})


def gain_importance(model: Model) -> pd.DataFrame:
    """Each feature's share of the loss that the model's trees removed."""
    gains = sum(member.gains() for member in model.fits[0] if isinstance(member, TreeModel))
    shares = pd.Series(gains, dtype=float)
    return pd.DataFrame({"importance": shares / (shares.sum() or 1), "spread": np.nan})
