"""Replays the fast recipe at one earlier date, from choosing the champion to testing it."""

from dataclasses import dataclass

import pandas as pd

from churn_ml.modeling.calibration import prior_shift
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import refit
from churn_ml.modeling.rows import in_split, labels
from churn_ml.modeling.training import FITTED_ON, choose

RULE = "one_column"
# What the examples gate asks of the build's own splits.
LEAST_OF_EACH_CLASS = {"train": 10, "validation": 2, "test": 1}


@dataclass(frozen=True)
class Replay:
    champion_name: str
    champion: Model
    rule: Model
    fitted: pd.DataFrame


def replay(
    rows: pd.DataFrame, candidates: list[str], population_rate: float | None
) -> Replay | None:
    """None where there was too little to learn from on that date."""
    for split, least in LEAST_OF_EACH_CLASS.items():
        churned = labels(in_split(rows, split))
        if min(churned.sum(), (~churned).sum()) < least:
            return None
    train = in_split(rows, "train")
    features = [name for name in candidates if train[name].nunique(dropna=False) > 1]
    if not features:
        return None

    choice = choose(train, in_split(rows, "validation"), features, None, population_rate)
    known = in_split(rows, *FITTED_ON["test"])
    fits = refit({name: choice.recipes[name] for name in (choice.champion, RULE)}, known, features)
    shift = prior_shift(float(labels(known).mean()), population_rate)
    champion = Model(features, [fits[choice.champion]], choice.calibrator, shift)
    return Replay(choice.champion, champion, Model(features, [fits[RULE]], None, shift), known)
