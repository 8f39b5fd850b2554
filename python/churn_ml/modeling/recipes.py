"""The candidates of the fast search. A recipe is estimators whose raw scores are averaged."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import clone

from churn_ml.modeling.estimators import Estimator, LinearModel, TreeModel
from churn_ml.modeling.measures import column_auc
from churn_ml.modeling.mixes import plain_in
from churn_ml.modeling.parallel import side_by_side
from churn_ml.modeling.rows import Floats, fold_numbers, labels, sample
from churn_ml.modeling.targets import CHURN, Target

Recipe = list[Estimator]

DEFAULT_RECIPE = "blend"
RULE = "one_column"
FOLDS = 5
LEADING_FEATURES = 60
RECENCY = "recency_days"


def fast_recipes(
    train: pd.DataFrame, validation: pd.DataFrame, features: list[str], target: Target = CHURN
) -> dict[str, Recipe]:
    """Every candidate, fitted on `train`. Validation only says when the trees are enough."""
    trees = TreeModel.sized_for(len(train), train["customer_id"].nunique())
    linear = LinearModel()
    rules: dict[str, Recipe] = {}
    side_by_side(
        [
            lambda: trees.fit_until_flat(train, validation, features, target),
            lambda: linear.fit(train, features, target),
            lambda: rules.update(_churn_rules(train, features) if target == CHURN else {}),
        ]
    )
    return {
        DEFAULT_RECIPE: [linear, trees],
        "lightgbm": [trees],
        "logistic" if target.loss == "binary" else "linear": [linear],
        **rules,
    }


def _churn_rules(train: pd.DataFrame, features: list[str]) -> dict[str, Recipe]:
    columns = {RULE: best_column(train, features)}
    if RECENCY in features:
        columns["recency"] = RECENCY
    return {name: [LinearModel([column]).fit(train)] for name, column in columns.items()}


def best_column(train: pd.DataFrame, features: list[str]) -> str:
    """The feature that best separates churners alone: the rule that a model has to beat."""
    rows = sample(train, 20_000)
    churned = labels(rows)
    plain = plain_in(rows, features)
    aucs = {name: column_auc(rows[name], churned) for name in plain or features}
    return max(aucs, key=aucs.__getitem__)


def refit(
    recipes: Mapping[str, Recipe], rows: pd.DataFrame, features: list[str], target: Target = CHURN
) -> dict[str, Recipe]:
    """The same recipes fitted afresh on `rows`. An estimator that several share is fitted once."""
    return refit_each([(recipes, rows)], features, target)[0]


def refit_each(
    tasks: Sequence[tuple[Mapping[str, Recipe], pd.DataFrame]],
    features: list[str],
    target: Target = CHURN,
) -> list[dict[str, Recipe]]:
    """Like `refit` for each pair of recipes and rows, with all the fits run side by side."""
    refitted, jobs = [], []
    for recipes, rows in tasks:
        fresh = {id(member): clone(member) for recipe in recipes.values() for member in recipe}
        jobs += [partial(member.fit, rows, features, target) for member in fresh.values()]
        refitted.append(
            {name: [fresh[id(member)] for member in recipe] for name, recipe in recipes.items()}
        )
    side_by_side(jobs)
    return refitted


def out_of_fold(
    recipe: Recipe,
    rows: pd.DataFrame,
    features: list[str],
    target: Target = CHURN,
    first_folds: int = FOLDS,
) -> list[tuple[Recipe, pd.DataFrame]]:
    """For each fold, a fit on the other rows, and the rows that it did not see."""
    folds = fold_numbers(rows, FOLDS)
    fits = [[clone(member) for member in recipe] for _ in range(first_folds)]

    def fit(member: Estimator, fold: int) -> None:
        member.fit(rows[folds != fold], features, target)

    side_by_side(partial(fit, member, fold) for fold, one in enumerate(fits) for member in one)
    return [(one, rows[folds == fold]) for fold, one in enumerate(fits)]


def raw_scores(recipe: Recipe, rows: pd.DataFrame) -> Floats:
    return np.asarray(sum(member.raw_scores(rows) for member in recipe) / len(recipe), dtype=float)


def contributions(recipe: Recipe, rows: pd.DataFrame, features: list[str]) -> Floats:
    """What each of `features` adds to each row's raw score. Averaging keeps them additive."""
    parts = [
        member.contributions(rows).reindex(columns=features, fill_value=0.0).to_numpy()
        for member in recipe
    ]
    return np.asarray(np.mean(parts, axis=0))


def leading_features(recipe: Recipe, rows: pd.DataFrame, features: list[str]) -> list[str]:
    """Those that move the scores most."""
    if len(features) <= LEADING_FEATURES:
        return features
    sizes = np.abs(contributions(recipe, sample(rows, 500), features)).mean(axis=0)
    return sorted(pd.Series(sizes, features).nlargest(LEADING_FEATURES).index)
