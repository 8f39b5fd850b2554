"""What is known of one offer. It claims no more than its trial shows."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from churn_ml.modeling.effects.differences import fit_differences
from churn_ml.modeling.effects.evidence import log_evidence
from churn_ml.modeling.effects.experience import Experience
from churn_ml.modeling.effects.rate import believed_rate
from churn_ml.modeling.effects.trial import IS_CONTACT, RISK, Regression, Shape, Trial, risks
from churn_ml.modeling.encoding import Preparation
from churn_ml.modeling.mixes import plain_in
from churn_ml.modeling.model import Model
from churn_ml.modeling.parallel import one_thread
from churn_ml.modeling.rows import labels

Stage = Literal["assumed", "measured", "personal"]

# Of contacts, of controls, of churners and of those who stayed.
LEAST_OF_EACH = 20
# With this standard error, a measured save rate is about as sure as a guess.
USEFUL_ERROR = 0.2
# A noisier one counts too, if it is this many standard errors from none.
PLAIN_EFFECT = 3
# Bayes factors: for the effect to differ between customers, and for the less usual shape.
EVIDENCE_TO_DIFFER = 10
EVIDENCE_TO_RESHAPE = 20


@dataclass(frozen=True)
class EffectModel:
    rate: float
    error: float
    shape: Shape
    log_evidence: float
    experience: Experience
    differences: Model | None = None
    held_out_differences: Model | None = None

    @property
    def stage(self) -> Stage:
        if self.differences:
            return "personal"
        is_useful = self.error <= USEFUL_ERROR or abs(self.rate) > PLAIN_EFFECT * self.error
        return "measured" if is_useful else "assumed"

    def save_rate(self, assumed: float | None) -> float | None:
        return assumed if self.stage == "assumed" else believed_rate(self.rate, self.error, assumed)

    def predictions(
        self, rows: pd.DataFrame, assumed: float | None, are_trial_rows: bool = False
    ) -> pd.DataFrame:
        """Each row's `churn_reduction`, and whether it `is_learned` from customers like it.

        The rows need the features and `RISK`. Anyone unlike the trial's customers gets the least
        of the assumed, the average and their own estimate.
        """
        risk, rate = rows[RISK].to_numpy(dtype=float), self.save_rate(assumed)
        if self.stage == "assumed" or rate is None:
            reduction = risk * (np.nan if rate is None else rate)
            return pd.DataFrame({"churn_reduction": reduction, "is_learned": False}, rows.index)
        model = self.held_out_differences if are_trial_rows else self.differences
        own = rate + (model.raw_scores(self.experience.nearest(rows)) if model else 0)
        learned = own * self.shape.at(risks(rows))
        cautious = np.minimum(learned, risk * (rate if assumed is None else min(rate, assumed)))
        is_learned = self.experience.covers(rows)
        reduction = np.clip(np.where(is_learned, learned, cautious), risk - 1, risk)
        return pd.DataFrame({"churn_reduction": reduction, "is_learned": is_learned}, rows.index)


def fit_effect(
    rows: pd.DataFrame, features: list[str], offers: int = 1, moving: Collection[str] = ()
) -> EffectModel | None:
    """From one offer's contacts and their controls, or None if they are too few to say anything.

    Each of several `offers` needs more evidence to differ, since each is a chance to be fooled.
    """
    is_contact, churned = rows[IS_CONTACT].to_numpy(dtype=bool), labels(rows)
    if min(map(np.sum, (is_contact, ~is_contact, churned, ~churned))) < LEAST_OF_EACH:
        return None
    features = [*plain_in(rows, features), RISK]
    with one_thread():
        trial = Trial(rows)
        shape = _shape(trial)
        regressions = {one: trial.regression(one) for one in (Shape(), shape)}
        evidence = _evidence(rows[features], regressions.values())
        regression = regressions[shape]
        differs = evidence > np.log(EVIDENCE_TO_DIFFER * offers)
        models = fit_differences(rows, features, regression) if differs else ()
    experience = Experience.of(rows, features, moving)
    return EffectModel(regression.rate, regression.error, shape, evidence, experience, *models)


def _shape(trial: Trial) -> Shape:
    """An effect usually scales with the rarer outcome: with churn, unless most customers churn."""
    usual, other = Shape(), Shape.of_odds(trial.risk)
    if trial.churned.mean() > 0.5:
        usual, other = other, usual
    gain = trial.regression(other).log_likelihood - trial.regression(usual).log_likelihood
    return other if gain > np.log(EVIDENCE_TO_RESHAPE) else usual


def _evidence(features: pd.DataFrame, regressions: Collection[Regression]) -> float:
    """Against one save rate for all, or against the trial's own shape."""
    preparation = Preparation(is_scaled=True)
    matrix = preparation.fit_transform(features)
    return max(log_evidence(matrix, preparation.sources_.index(RISK), it) for it in regressions)
