"""How many features to keep, and what each ranking's choice of that many is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from churn_ml.log import log
from churn_ml.modeling.measures import Gain
from churn_ml.search.outcomes import Outcome, measure_each
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.splits import Splits

# For 30 features. Other numbers of features keep the same shares.
COUNTS = (10, 15, 20, 25, 30)


@dataclass(frozen=True)
class Selection:
    method: str
    outcome: Outcome
    shortfall: Gain
    is_chosen: bool


def counts_to_try(feature_count: int) -> list[int]:
    return sorted({ceil(count * feature_count / COUNTS[-1]) for count in COUNTS})


def select(
    model: SearchedModel, rankings: Mapping[str, list[str]], splits: Splits
) -> list[Selection]:
    """The ablation of SHAP's ranking, then each other method's selection of the chosen size."""
    tops = [model.on(rankings["shap"][:count]) for count in counts_to_try(len(model.columns))]
    ablation = measure_each(tops, splits.train, splits.validation)
    best = max(ablation, key=lambda one: one.auc).placements
    chosen = next(one for one in ablation if not best.gain_over(one.placements).is_clear())
    kept = len(chosen.model.columns)
    log.info(f"Repeat {splits.repeat}: keeping {kept} of {len(model.columns)} features")

    others = {name: model.on(order[:kept]) for name, order in rankings.items() if name != "shap"}
    rivals = zip(
        others, measure_each(others.values(), splits.train, splits.validation), strict=True
    )
    return [
        *(
            Selection("shap", one, best.gain_over(one.placements), one is chosen)
            for one in ablation
        ),
        *(Selection(name, one, best.gain_over(one.placements), True) for name, one in rivals),
    ]
