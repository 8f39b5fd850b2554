"""One pass of the search: every family as it comes, then the leaders tuned."""

from dataclasses import dataclass
from functools import partial

from churn_ml.log import log
from churn_ml.modeling.parallel import side_by_side
from churn_ml.modeling.rows import SEED
from churn_ml.search.families import FAMILIES
from churn_ml.search.outcomes import Outcome, measure_each
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.splits import Splits
from churn_ml.search.tuning import Trial, best, tune

TUNED_FAMILIES = 3


@dataclass(frozen=True)
class Pass:
    """`untuned` and `tuned` run from best to worst on validation."""

    untuned: list[Outcome]
    tuned: list[Outcome]
    trials: dict[str, list[Trial]]

    @property
    def best_tree(self) -> Outcome | None:
        return next((one for one in self.tuned if FAMILIES[one.model.family].is_tree), None)


def run_pass(number: int, features: list[str], splits: Splits, trials: int) -> Pass:
    title = f"Repeat {splits.repeat}, pass {number}"
    log.info(f"{title}: trying {len(FAMILIES)} families on {len(features)} features")
    defaults = [
        SearchedModel(name, family.defaults, features, splits.repeat)
        for name, family in FAMILIES.items()
    ]
    untuned = _ranked(defaults, splits)
    names = leaders([one.model.family for one in untuned], needs_tree=number == 1)

    log.info(f"{title}: tuning {', '.join(names)}")
    seed = SEED + 2 * splits.repeat + number
    # All start together, so that the slowest is never the last to begin.
    jobs = [partial(tune, name, features, splits, trials, seed) for name in names]
    studies = side_by_side(jobs, at_once=len(jobs))
    tuned = _ranked([best(study).model for study in studies], splits)
    log.info(f"{title}: {tuned[0].model.family} leads, at a validation AUC of {tuned[0].auc:.4f}")
    return Pass(untuned, tuned, dict(zip(names, studies, strict=True)))


def leaders(ranked: list[str], needs_tree: bool) -> list[str]:
    """The best families. Selection needs a tuned tree, so the best one joins if none is there."""
    names = ranked[:TUNED_FAMILIES]
    best_tree = next(name for name in ranked if FAMILIES[name].is_tree)
    return [*names, best_tree] if needs_tree and best_tree not in names else names


def _ranked(models: list[SearchedModel], splits: Splits) -> list[Outcome]:
    outcomes = measure_each(models, splits.train, splits.validation)
    return sorted(outcomes, key=lambda one: -one.auc)
