"""The candidates of the fast search. A recipe is estimators whose log-odds are averaged."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from sklearn.base import clone

from churn_ml.modeling.estimators import Estimator, LinearModel, TreeModel
from churn_ml.modeling.measures import column_auc
from churn_ml.modeling.rows import Floats, fold_numbers, labels, sample

Recipe = list[Estimator]

DEFAULT_RECIPE = "blend"
FOLDS = 5
RECENCY = "recency_days"


def fast_recipes(
    train: pd.DataFrame, validation: pd.DataFrame, features: list[str]
) -> dict[str, Recipe]:
    """Every candidate, fitted on `train`. Validation only says when the trees are enough."""
    columns, churned = train[features], labels(train)
    linear = LinearModel().fit(columns, churned)
    trees = TreeModel().fit_until_flat(columns, churned, validation, labels(validation))
    recipes: dict[str, Recipe] = {
        DEFAULT_RECIPE: [linear, trees],
        "lightgbm": [trees],
        "logistic": [linear],
        "one_column": [LinearModel([best_column(train, features)]).fit(columns, churned)],
    }
    if RECENCY in features:
        recipes["recency"] = [LinearModel([RECENCY]).fit(columns, churned)]
    return recipes


def best_column(train: pd.DataFrame, features: list[str]) -> str:
    """The feature that best separates churners alone: the rule that a model has to beat."""
    rows = sample(train, 20_000)
    churned = labels(rows)
    return max(features, key=lambda name: column_auc(rows[name], churned))


def refit(
    recipes: Mapping[str, Recipe], rows: pd.DataFrame, features: list[str]
) -> dict[str, Recipe]:
    """The same recipes fitted afresh on `rows`. An estimator that several share is fitted once."""
    columns, churned = rows[features], labels(rows)
    distinct = {id(member): member for recipe in recipes.values() for member in recipe}
    fitted = {key: clone(member).fit(columns, churned) for key, member in distinct.items()}
    return {name: [fitted[id(member)] for member in recipe] for name, recipe in recipes.items()}


def refit_one(recipe: Recipe, rows: pd.DataFrame, features: list[str]) -> Recipe:
    return refit({"only": recipe}, rows, features)["only"]


def out_of_fold(
    recipe: Recipe, rows: pd.DataFrame, features: list[str]
) -> Iterator[tuple[Recipe, pd.DataFrame]]:
    """For each fold in turn, a fit on the other rows, and the rows that it did not see."""
    folds = fold_numbers(rows, FOLDS)
    for fold in range(FOLDS):
        yield refit_one(recipe, rows[folds != fold], features), rows[folds == fold]


def log_odds(recipe: Recipe, rows: pd.DataFrame) -> Floats:
    return np.asarray(sum(member.decision_function(rows) for member in recipe)) / len(recipe)


def contributions(recipe: Recipe, rows: pd.DataFrame, features: list[str]) -> Floats:
    """What each of `features` adds to each row's log-odds. Averaging keeps them additive."""
    parts = [
        member.contributions(rows).reindex(columns=features, fill_value=0.0).to_numpy()
        for member in recipe
    ]
    return np.asarray(np.mean(parts, axis=0))
