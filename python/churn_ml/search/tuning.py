"""Tunes one family with Optuna."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import mean

import optuna
from optuna.trial import TrialState

from churn_ml.log import log
from churn_ml.modeling.encoding import Preparation
from churn_ml.modeling.learners.base import Encoded
from churn_ml.modeling.measures import Placements
from churn_ml.modeling.mixes import Outcomes
from churn_ml.modeling.rows import SEED
from churn_ml.modeling.targets import CHURN
from churn_ml.scopes import shared
from churn_ml.search.families import FAMILIES, Family
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.splits import Fold, Splits

TRIALS_BEFORE_PRUNING = 10
TRIALS_PER_LOG_LINE = 10
MOST_ROUNDS = 400


@dataclass(frozen=True)
class Trial:
    model: SearchedModel
    number: int
    is_pruned: bool
    folds_fitted: int
    fold_auc: float
    seconds: float


def tune(name: str, features: list[str], splits: Splits, trials: int, seed: int) -> list[Trial]:
    """The first trial is the family's defaults."""
    family = FAMILIES[name]
    folds = [_encoded(fold, family, features) for fold in splits.folds]
    with _quiet_optuna():
        study = optuna.create_study(
            direction="maximize",
            sampler=optuna.samplers.TPESampler(seed=seed),
            pruner=optuna.pruners.MedianPruner(n_startup_trials=TRIALS_BEFORE_PRUNING),
        )
    study.enqueue_trial({knob: family.defaults[knob] for knob in family.ranges})

    done = []
    for _ in range(trials):
        started = time.thread_time()
        trial = study.ask(family.ranges)
        settings = family.defaults | {
            knob: type(value)(float(f"{value:.3g}")) for knob, value in trial.params.items()
        }
        if family.stops_early:
            settings["rounds"] = MOST_ROUNDS

        aucs, rounds = [], []
        for fitted, scored in folds:
            learner = family.learner(settings, SEED + splits.repeat).fit(fitted, scored)
            aucs.append(Placements.of(learner.raw_scores(scored.matrix), scored.labels).auc)
            if family.stops_early:
                rounds.append(learner.rounds_)
            trial.report(mean(aucs), len(aucs))
            if trial.should_prune():
                break
        if is_pruned := len(aucs) < len(folds):
            study.tell(trial, state=TrialState.PRUNED)
        else:
            study.tell(trial, mean(aucs))

        if rounds:
            fold_rows = mean(len(fitted.labels) for fitted, _ in folds[: len(rounds)])
            settings |= {"rounds": round(mean(rounds)), "fold_rows": round(fold_rows)}
        model = SearchedModel(name, settings, features, splits.repeat)
        seconds = time.thread_time() - started
        done.append(Trial(model, trial.number + 1, is_pruned, len(aucs), mean(aucs), seconds))
        if len(done) % TRIALS_PER_LOG_LINE == 0 or len(done) == trials:
            log.info(f"  {name}: trial {len(done)} of {trials}, best AUC {study.best_value:.4f}")
    return done


def best(trials: list[Trial]) -> Trial:
    return max((one for one in trials if not one.is_pruned), key=lambda one: one.fold_auc)


def _encoded(fold: Fold, family: Family, features: list[str]) -> list[Encoded]:
    """Once for all trials, by what the fold's own fitted rows show."""
    fitted, scored = fold
    outcomes = Outcomes.of(fitted, CHURN.labels(fitted))
    preparation = Preparation(family.learner.NEEDS_SCALING)
    return [
        Encoded.of(preparation.fit_transform(fitted[features], outcomes), fitted, CHURN),
        Encoded.of(preparation.transform(scored), scored, CHURN),
    ]


@shared
@contextmanager
def _quiet_optuna() -> Iterator[None]:
    """It announces each new study."""
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(verbosity)
