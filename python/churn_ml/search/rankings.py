"""Four ways to rank the features of a tuned tree model. None sees a test row."""

from functools import partial

import pandas as pd

from churn_ml.explaining.importance import permutation_importance
from churn_ml.modeling.model import Model
from churn_ml.modeling.parallel import side_by_side
from churn_ml.modeling.rows import sample
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.splits import Splits

MOST_SHAP_ROWS = 2_000
# Dropping a share at each step keeps the refits few, however many features there are.
SHARE_ELIMINATED = 0.15


def rank_features(model: SearchedModel, splits: Splits) -> dict[str, pd.Series]:
    """Each method's importances, most important first."""
    model.fit(splits.train.rows)
    methods = {"shap": _shap, "gain": _gain, "permutation": _permutation, "rfe": _elimination}
    importances = side_by_side(partial(method, model, splits) for method in methods.values())
    return {name: _in_order(one) for name, one in zip(methods, importances, strict=True)}


def _shap(model: SearchedModel, splits: Splits) -> pd.Series:
    return model.contributions(sample(splits.validation.rows, MOST_SHAP_ROWS)).abs().mean()


def _gain(model: SearchedModel, splits: Splits) -> pd.Series:
    gains = model.gains()
    return gains / (gains.sum() or 1)


def _permutation(model: SearchedModel, splits: Splits) -> pd.Series:
    whole = Model(model.columns, [[model]])
    return permutation_importance(whole, splits.validation.rows)["importance"]


def _elimination(model: SearchedModel, splits: Splits) -> pd.Series:
    """Drops the features of least gain and refits, until none is left. The first to go scores 1."""
    dropped: list[str] = []
    while True:
        weakest_first = list(_in_order(model.gains()).index[::-1])
        count = max(1, round(SHARE_ELIMINATED * len(weakest_first)))
        if len(weakest_first) <= 2:
            dropped += weakest_first
            return pd.Series(range(1, len(dropped) + 1), dropped, dtype=float)
        dropped += weakest_first[:count]
        model = model.on(weakest_first[count:]).fit(splits.train.rows)


def _in_order(importances: pd.Series) -> pd.Series:
    return importances.sort_index().sort_values(ascending=False, kind="stable")
