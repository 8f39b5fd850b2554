"""Fits a model on one sample and measures it on another."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, f1_score

from churn_ml.modeling.calibration import prior_shift
from churn_ml.modeling.measures import Placements
from churn_ml.modeling.parallel import side_by_side
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.samples import Sample


@dataclass(frozen=True)
class Outcome:
    model: SearchedModel
    placements: Placements
    f1: float
    accuracy: float
    fit_seconds: float

    @property
    def auc(self) -> float:
        return self.placements.auc

    def record(self) -> dict[str, Any]:
        measures = {"auc": self.auc, "f1": self.f1, "accuracy": self.accuracy}
        return self.model.record() | measures | {"fit_seconds": self.fit_seconds}


def measure(model: SearchedModel, fitted: Sample, scored: Sample) -> Outcome:
    started = time.thread_time()
    model.fit(fitted.rows)
    seconds = time.thread_time() - started

    log_odds = model.raw_scores(scored.rows)
    is_flagged = log_odds + prior_shift(fitted.churned.mean(), fitted.source_rate) > 0
    f1 = f1_score(scored.churned, is_flagged, sample_weight=scored.weights, zero_division=np.nan)
    accuracy = accuracy_score(scored.churned, is_flagged, sample_weight=scored.weights)
    return Outcome(model, Placements.of(log_odds, scored.churned), f1, accuracy, seconds)


def measure_each(models: Iterable[SearchedModel], fitted: Sample, scored: Sample) -> list[Outcome]:
    return side_by_side(partial(measure, model, fitted, scored) for model in models)
