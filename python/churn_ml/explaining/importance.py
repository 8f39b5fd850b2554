"""Which features a model leans on, other than by SHAP."""

import numpy as np
import pandas as pd

from churn_ml.modeling.estimators import TreeModel
from churn_ml.modeling.measures import Placements
from churn_ml.modeling.model import Model
from churn_ml.modeling.rows import SEED, labels

REPEATS = 3
# Rows are sampled to keep the predictions over all features and repeats near this many.
PREDICTION_BUDGET = 200_000
LEAST_ROWS_PER_CLASS = 200


def permutation_importance(
    model: Model, rows: pd.DataFrame, features: list[str] | None = None
) -> pd.DataFrame:
    """The AUC lost when one feature is shuffled: its mean and spread over the repeats."""
    features = features or model.features
    per_class = max(LEAST_ROWS_PER_CLASS, PREDICTION_BUDGET // (2 * REPEATS * len(features)))
    # AUC does not depend on the class balance, and equal classes measure it best.
    kept = rows.sample(frac=1, random_state=SEED).groupby("churned").head(per_class)
    churned = labels(kept)
    intact_auc = Placements.of(model.raw_scores(kept), churned).auc

    random = np.random.default_rng(SEED)
    donors = rows.iloc[random.integers(len(rows), size=REPEATS * len(kept))]
    repeated = pd.concat([kept] * REPEATS, ignore_index=True)
    losses = {}
    for name in features:
        spoiled = repeated.copy(deep=False)
        spoiled[name] = donors[name].array
        scores = model.raw_scores(spoiled).reshape(REPEATS, -1)
        losses[name] = [intact_auc - Placements.of(one, churned).auc for one in scores]
    table = pd.DataFrame(losses)
    return pd.DataFrame({"importance": table.mean(), "spread": table.std()})


def gain_importance(model: Model) -> pd.DataFrame:
    """Each feature's share of the loss that the model's trees removed."""
    gains = sum(member.gains() for member in model.fits[0] if isinstance(member, TreeModel))
    shares = pd.Series(gains, dtype=float)
    return pd.DataFrame({"importance": shares / (shares.sum() or 1), "spread": np.nan})
