"""Chooses a champion on validation, then fits it for the test and for live scores."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from churn_ml.log import log
from churn_ml.modeling.calibration import Calibrator, helpful_calibrator, prior_shift
from churn_ml.modeling.measures import Gain, Placements
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import (
    DEFAULT_RECIPE,
    RULE,
    Recipe,
    fast_recipes,
    out_of_fold,
    raw_scores,
    refit,
    refit_each,
)
from churn_ml.modeling.rows import Labels, in_split, labels

# Each stage is named after the rows that it predicts, and is fitted on those labelled before them.
FITTED_ON = {
    "validation": ["train"],
    "test": ["train", "validation"],
    "live": ["train", "validation", "test"],
}

# Validation has picked a challenger from dozens of fits, so luck alone gives it one standard error.
CHALLENGER_ERRORS = 2


@dataclass(frozen=True)
class Choice:
    """All that validation decides. Test rows have no way in."""

    recipes: dict[str, Recipe]
    gains: dict[str, Gain]
    champion: str
    calibrator: Calibrator | None
    features: list[str]
    population_rate: float | None

    def model(self, name: str, fits: list[Recipe], fitted: pd.DataFrame) -> Model:
        """Finishes fits of one recipe on the rows `fitted`. Only the champion is calibrated."""
        calibrator = self.calibrator if name == self.champion else None
        shift = prior_shift(float(labels(fitted).mean()), self.population_rate)
        return Model(self.features, fits, calibrator, shift)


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
) -> Choice:
    """The default recipe meets the other fast ones, and the winner meets the challengers."""
    log.info(f"Fitting the candidates on {len(train):,} rows and {len(features)} features")
    recipes = fast_recipes(train, validation, features)
    placements = _placements(recipes, validation)
    champion = _winner(DEFAULT_RECIPE, placements)
    if challengers:
        searched = refit(challengers.recipes, train, features)
        final = {champion: recipes[champion]} | searched
        judged = _placements(final, validation[challengers.unseen])
        champion = _winner(champion, judged, CHALLENGER_ERRORS)
        recipes |= searched
        placements |= _placements(searched, validation)
    gains = {name: one.gain_over(placements[DEFAULT_RECIPE]) for name, one in placements.items()}
    log.info(f"Champion: {champion}, with a validation AUC of {placements[champion].auc:.3f}")
    calibrator = helpful_calibrator(recipes[champion], train, validation, features, population_rate)
    return Choice(recipes, gains, champion, calibrator, features, population_rate)


def fit_stages(choice: Choice, rows: pd.DataFrame, scores_labelled_rows: bool) -> Iterator[Fit]:
    """Every candidate for validation and test, and the champion for live scores."""
    features = choice.features
    known = {stage: in_split(rows, *splits) for stage, splits in FITTED_ON.items()}
    champion = {choice.champion: choice.recipes[choice.champion]}
    log.info(f"Refitting on {len(known['test']):,} rows to test, and on {len(rows):,} to score")
    if scores_labelled_rows:
        tested = refit(choice.recipes, known["test"], features)
        live = [fit for fit, _ in out_of_fold(champion[choice.champion], known["live"], features)]
    else:
        tasks = [(champion, known["live"]), (choice.recipes, known["test"])]
        refitted, tested = refit_each(tasks, features)
        live = [refitted[choice.champion]]

    fits_by_stage = {
        "validation": {name: [recipe] for name, recipe in choice.recipes.items()},
        "test": {name: [recipe] for name, recipe in tested.items()},
        "live": {choice.champion: live},
    }
    for stage, fits in fits_by_stage.items():
        for name, recipe_fits in fits.items():
            yield Fit(stage, name, choice.model(name, recipe_fits, known[stage]), known[stage])


def _placements(recipes: dict[str, Recipe], rows: pd.DataFrame) -> dict[str, Placements]:
    return {
        name: Placements.of(raw_scores(one, rows), labels(rows)) for name, one in recipes.items()
    }


def _winner(holder: str, placements: dict[str, Placements], errors: int = 1) -> str:
    """The holder keeps the title unless another beats it by so many paired standard errors."""
    gains = {name: one.gain_over(placements[holder]) for name, one in placements.items()}
    clear = [name for name, gain in gains.items() if gain.is_clear(errors)]
    return max(clear, key=lambda name: gains[name].size, default=holder)
