"""Replays the fast recipe at one earlier date, from choosing the champion to testing it."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import RULE, refit
from churn_ml.modeling.rows import in_split, labels
from churn_ml.modeling.training import FITTED_ON, choose


@dataclass(frozen=True)
class Replay:
    champion_name: str
    champion: Model
    rule: Model
    fitted: pd.DataFrame


def replay(
    rows: pd.DataFrame,
    candidates: list[str],
    population_rate: float | None,
    least_of_each_class: Mapping[str, int],
) -> Replay | None:
    """None where there was too little to learn from on that date."""
    for split, least in least_of_each_class.items():
        churned = labels(in_split(rows, split))
        if min(churned.sum(), (~churned).sum()) < least:
            return None
    train = in_split(rows, "train")
    features = [name for name in candidates if train[name].nunique(dropna=False) > 1]
    if not features:
        return None

    choice = choose(train, in_split(rows, "validation"), features, None, population_rate)
    known = in_split(rows, *FITTED_ON["test"])
    contenders = {name: choice.recipes[name] for name in (choice.champion, RULE)}
    fits = refit(contenders, known, choice.features)
    models = {name: choice.model(name, [fit], known) for name, fit in fits.items()}
    return Replay(choice.champion, models[choice.champion], models[RULE], known)
