"""LightGBM's boosted trees."""

import math
from dataclasses import dataclass
from typing import Any, Self

import lightgbm
import numpy as np

from churn_ml.modeling.learners.base import ROUNDS_WITHOUT_GAIN, Encoded, Settings, TreeLearner
from churn_ml.modeling.rows import Floats

BINNED_ROWS = 20_000
DEFAULTS: Settings = {
    "max_bin": 63,
    "bin_construct_sample_cnt": BINNED_ROWS,
    "data_random_seed": 0,
    "feature_pre_filter": False,
    "bagging_freq": 1,
    "deterministic": True,
    "force_col_wise": True,
    # Fits run side by side instead: on so few rows, threads mostly wait for each other.
    "num_threads": 1,
    "verbosity": -1,
}


@dataclass(frozen=True)
class Stopping:
    """How often to look at the held-out rows, when to give up, and how many rounds to keep."""

    rounds_per_look: int = 1
    looks_without_gain: int = ROUNDS_WITHOUT_GAIN
    least_gain: float = 0.0
    least_looks: int = 1
    overshoot: float = 1.0

    def rounds_kept(self, best_look: int) -> int:
        return self.rounds_per_look * max(self.least_looks, math.ceil(self.overshoot * best_look))


AT_THE_BEST = Stopping()


class LightGBM(TreeLearner):
    """Its settings are `rounds`, and LightGBM's own parameters."""

    def fit(
        self, training: Encoded, held_out: Encoded | None = None, stopping: Stopping = AT_THE_BEST
    ) -> Self:
        return self._grow({"objective": training.loss}, training, held_out, stopping)

    def raw_scores(self, matrix: Floats) -> Floats:
        return self._predict(matrix, raw_score=True)

    def contributions(self, matrix: Floats) -> Floats:
        """TreeSHAP. LightGBM's last column is the base value, which is nobody's contribution."""
        return self._predict(matrix, pred_contrib=True)[:, :-1]

    def gains(self) -> Floats:
        return np.asarray(self.booster_.feature_importance("gain"), dtype=float)

    def _predict(self, matrix: Floats, **kind: Any) -> Floats:
        # LightGBM's thread count is global, so it must match that of any fit running meanwhile.
        return np.asarray(self.booster_.predict(matrix, num_threads=1, **kind))

    def _grow(
        self,
        parameters: Settings,
        training: Encoded,
        held_out: Encoded | None = None,
        stopping: Stopping = AT_THE_BEST,
        gradients: Any = None,
        measure: Any = None,
    ) -> Self:
        """`gradients` and `measure` stand in for LightGBM's own objective and metric."""
        binned = self._binned(training)
        booster = lightgbm.Booster(self._parameters() | parameters, binned)
        if held_out:
            booster.add_valid(self._binned(held_out, binned), "held_out")

        self.rounds_: int = self.settings["rounds"]
        best, best_look = -math.inf, 0
        for done in range(1, self.rounds_ + 1):
            booster.update(fobj=gradients)
            look, rounds_since = divmod(done, stopping.rounds_per_look)
            if not held_out or rounds_since:
                continue
            value, is_higher_better = booster.eval_valid(measure)[0][2:4]
            score = value if is_higher_better else -value
            if score > best + stopping.least_gain:
                best, best_look = score, look
            elif look >= best_look + stopping.looks_without_gain:
                break
        if held_out:
            self.rounds_ = stopping.rounds_kept(best_look)
        # Drops the later trees, and lets go of the rows.
        self.booster_ = lightgbm.Booster(model_str=booster.model_to_string(self.rounds_))
        return self

    def _parameters(self) -> Settings:
        own = {name: value for name, value in self.settings.items() if name != "rounds"}
        return DEFAULTS | own | {"seed": self.seed}

    def _binned(self, rows: Encoded, like: lightgbm.Dataset | None = None) -> lightgbm.Dataset:
        if "lightgbm" not in rows.cache:
            rows.cache["lightgbm"] = lightgbm.Dataset(
                rows.matrix, rows.labels, like, rows.weights, params=self._parameters()
            ).construct()
        binned: lightgbm.Dataset = rows.cache["lightgbm"]
        return binned
