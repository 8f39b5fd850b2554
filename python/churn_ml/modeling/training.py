"""Chooses a champion on validation, then fits it for the test and for live scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from churn_ml.log import log
from churn_ml.modeling.calibration import Calibrator, helpful_calibrator, prior_shift
from churn_ml.modeling.measures import Gain, Losses, Placements
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import (
    DEFAULT_RECIPE,
    LEADING_FEATURES,
    RULE,
    Recipe,
    fast_recipes,
    leading_features,
    out_of_fold,
    raw_scores,
    refit,
    refit_each,
)
from churn_ml.modeling.rows import Labels, in_split, labels
from churn_ml.modeling.targets import CHURN, Target

# Each stage is named after the rows that it predicts, and is fitted on those labelled before them.
FITTED_ON = {
    "validation": ["train"],
    "test": ["train", "validation"],
    "live": ["train", "validation", "test"],
}

# Validation has picked a challenger from dozens of fits, so luck alone gives it one standard error.
CHALLENGER_ERRORS = 2

# Past this, it pays to try the leading features alone: up to eight more fits follow the first.
WIDE_CELLS = 5_000_000


@dataclass(frozen=True)
class Choice:
    """All that validation decides. Test rows have no way in."""

    recipes: dict[str, Recipe]
    gains: dict[str, Gain]
    champion: str
    calibrator: Calibrator | None
    features: list[str]
    population_rate: float | None
    target: Target

    def model(self, name: str, fits: list[Recipe], fitted: pd.DataFrame) -> Model:
        """Finishes fits of one recipe on the rows `fitted`. Only the champion is calibrated."""
        calibrator = self.calibrator if name == self.champion else None
        shift = prior_shift(float(self.target.labels(fitted).mean()), self.population_rate)
        return Model(self.features, fits, calibrator, shift, self.target)


@dataclass(frozen=True)
class Challengers:
    """Unfitted recipes from the full search, and the validation rows that did not tune them."""

    recipes: dict[str, Recipe]
    unseen: Labels


@dataclass(frozen=True)
class Fit:
    stage: str
    name: str
    model: Model
    rows: pd.DataFrame

    @property
    def rule_feature(self) -> str | None:
        """The one feature that the simple rule ranks by. No other model has one."""
        columns = self.model.fits[0][0].columns
        return columns[0] if self.name == RULE and columns else None


def choose(
    train: pd.DataFrame,
    validation: pd.DataFrame,
    features: list[str],
    challengers: Challengers | None = None,
    population_rate: float | None = None,
    target: Target = CHURN,
) -> Choice:
    """The default recipe meets the other fast ones, and the winner meets the challengers.

    Challengers, a population rate and calibration are for churn alone.
    """
    if target != CHURN and (challengers or population_rate):
        raise ValueError(f"A model of {target.column} takes no challengers or population rate.")
    log.info(f"Fitting the candidates on {len(train):,} rows and {len(features)} features")
    recipes = fast_recipes(train, validation, features, target)
    measures = _measures(recipes, validation, target)
    if _is_wide(train, features) and not challengers:
        kept = _worth_keeping(recipes, train, features)
        narrow = fast_recipes(train, validation, kept, target)
        narrow_measures = _measures(narrow, validation, target)
        best, best_narrow = (it[_winner(DEFAULT_RECIPE, it)] for it in (measures, narrow_measures))
        if not best.gain_over(best_narrow).is_clear():
            log.info(f"Keeping the {len(kept)} leading features, as the rest add nothing")
            train = train.drop(columns=list(set(features) - set(kept)))
            features, recipes, measures = kept, narrow, narrow_measures
    champion = _winner(DEFAULT_RECIPE, measures)
    if challengers:
        searched = refit(challengers.recipes, train, features)
        final = {champion: recipes[champion]} | searched
        judged = _measures(final, validation[challengers.unseen], target)
        champion = _winner(champion, judged, CHALLENGER_ERRORS)
        recipes |= searched
        measures |= _measures(searched, validation, target)
    gains = _gains(DEFAULT_RECIPE, measures)
    log.info(f"Champion: {champion}, with a validation {measures[champion]}")
    calibrator = (
        helpful_calibrator(recipes[champion], train, validation, features, population_rate)
        if target == CHURN
        else None
    )
    return Choice(recipes, gains, champion, calibrator, features, population_rate, target)


def fit_stages(choice: Choice, rows: pd.DataFrame, scores_labelled_rows: bool) -> Iterator[Fit]:
    """Every candidate for validation and test, and the champion for live scores."""
    features, target = choice.features, choice.target
    known = {stage: in_split(rows, *splits) for stage, splits in FITTED_ON.items()}
    champion = {choice.champion: choice.recipes[choice.champion]}
    log.info(f"Refitting on {len(known['test']):,} rows to test, and on {len(rows):,} to score")
    if scores_labelled_rows:
        tested = refit(choice.recipes, known["test"], features, target)
        folds = out_of_fold(champion[choice.champion], known["live"], features, target)
        live = [fit for fit, _ in folds]
    else:
        tasks = [(champion, known["live"]), (choice.recipes, known["test"])]
        refitted, tested = refit_each(tasks, features, target)
        live = [refitted[choice.champion]]

    fits_by_stage = {
        "validation": {name: [recipe] for name, recipe in choice.recipes.items()},
        "test": {name: [recipe] for name, recipe in tested.items()},
        "live": {choice.champion: live},
    }
    for stage, fits in fits_by_stage.items():
        for name, recipe_fits in fits.items():
            yield Fit(stage, name, choice.model(name, recipe_fits, known[stage]), known[stage])


def _is_wide(train: pd.DataFrame, features: list[str]) -> bool:
    return len(features) > 2 * LEADING_FEATURES and len(train) * len(features) > WIDE_CELLS


def _worth_keeping(
    recipes: dict[str, Recipe], train: pd.DataFrame, features: list[str]
) -> list[str]:
    """The default recipe's leading features, and those of the rules that it has to beat."""
    of_rules = {name for recipe in recipes.values() for name in recipe[0].columns or []}
    return sorted(of_rules.union(leading_features(recipes[DEFAULT_RECIPE], train, features)))


def _measures(recipes: dict[str, Recipe], rows: pd.DataFrame, target: Target) -> dict[str, Any]:
    """Churn is judged by AUC, since it ranks a list. Any other target is judged by its loss."""
    scores = {name: raw_scores(recipe, rows) for name, recipe in recipes.items()}
    if target == CHURN:
        return {name: Placements.of(one, labels(rows)) for name, one in scores.items()}
    return {name: Losses(target.losses(one, rows)) for name, one in scores.items()}


def _gains[Measure: (Placements, Losses)](
    holder: str, measures: dict[str, Measure]
) -> dict[str, Gain]:
    return {name: one.gain_over(measures[holder]) for name, one in measures.items()}


def _winner[Measure: (Placements, Losses)](
    holder: str, measures: dict[str, Measure], errors: int = 1
) -> str:
    """The holder keeps the title unless another beats it by so many paired standard errors."""
    gains = _gains(holder, measures)
    clear = [name for name, gain in gains.items() if gain.is_clear(errors)]
    return max(clear, key=lambda name: gains[name].size, default=holder)
