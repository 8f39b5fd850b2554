"""Whether a customer's figure stands out among everyone's, and in a way that goes with risk."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from churn_ml.modeling.rows import Floats

Side = Literal["high", "low"]

# One figure must be this many times another before people would remark on it.
REMARKABLE = 1.5
# A customer's own figures swing more by chance.
REMARKABLE_CHANGE = 2
# Where the scale is unknown, as of an age or a score, being in the outer fifth will do.
OUTER_SHARE = 0.2
# What holds for nearly everyone tells nobody apart.
COMMONEST_GROUP = 0.7
SMALLEST_GROUP = 20
LEAST_ODDS_RATIO, LEAST_STANDARD_ERRORS = 1.2, 2.5
# Two figures whose ranks agree this well say the same thing.
ALIKE = 0.8


def side_of(value: float, other: float) -> Side:
    return "high" if value > other else "low"


def differs_remarkably(value: float, other: float, times: float = REMARKABLE) -> bool:
    small, large = sorted((abs(value), abs(other)))
    return value != other and (value * other <= 0 or large >= times * small)


@dataclass(frozen=True)
class Peers:
    """One figure of a sample of today's customers, with their chances of churn."""

    values: pd.Series
    risks: Floats

    @cached_property
    def is_grouped(self) -> bool:
        return not is_numeric_dtype(self.values) or self.values.nunique() <= 2

    @cached_property
    def typical(self) -> float:
        """The median, as a value that somebody has."""
        ordered, _ = self._ordered
        return float(ordered[len(ordered) // 2]) if len(ordered) else np.nan

    def stands_out(self, value: float, risky: Side | None) -> bool:
        ordered, running_risk = self._ordered
        side, count = side_of(value, self.typical), len(ordered)
        if value == self.typical or risky not in (None, side) or count < 2 * SMALLEST_GROUP:
            return False
        if side == "high":
            beyond = count - int(ordered.searchsorted(value, "left"))
        else:
            beyond = int(ordered.searchsorted(value, "right"))
        is_outer = risky is None and beyond <= OUTER_SHARE * count
        if not (is_outer or differs_remarkably(value, self.typical)):
            return False
        size = max(beyond, SMALLEST_GROUP)
        total = running_risk[-1]
        risk = total - running_risk[count - size] if side == "high" else running_risk[size]
        return self._is_riskier(risk / size, (total - risk) / (count - size), size)

    def risk_of_group(self, value: Any) -> tuple[float, float] | None:
        """The mean risk of those who share `value` and of the rest, if that tells them apart."""
        size, risk = self._groups.get(None if pd.isna(value) else value, (0, 0.0))
        count = len(self.risks)
        if not SMALLEST_GROUP <= size <= COMMONEST_GROUP * count:
            return None
        risks = risk / size, (self.risks.sum() - risk) / (count - size)
        return risks if self._is_riskier(*risks, size) else None

    def is_like(self, other: Peers) -> bool:
        return bool(abs(self._unit_ranks @ other._unit_ranks) >= ALIKE)

    def _is_riskier(self, risk: float, other: float, size: int) -> bool:
        standard_error = self._spread * np.sqrt(1 / size + 1 / (len(self.risks) - size))
        return bool(
            risk * (1 - other) >= LEAST_ODDS_RATIO * other * (1 - risk)
            and risk - other >= LEAST_STANDARD_ERRORS * standard_error
        )

    @cached_property
    def _spread(self) -> float:
        return float(self.risks.std())

    @cached_property
    def _unit_ranks(self) -> Floats:
        """The product of two is their rank correlation. Categories have none."""
        if not is_numeric_dtype(self.values):
            return np.zeros(len(self.values))
        ranks = self.values.rank()
        centred = (ranks - ranks.mean()).fillna(0).to_numpy(dtype=float)
        return np.asarray(centred / (np.linalg.norm(centred) or 1))

    @cached_property
    def _ordered(self) -> tuple[Floats, Floats]:
        values = self.values.to_numpy(dtype=float)
        order = np.argsort(values, kind="stable")[: np.isfinite(values).sum()]
        return values[order], np.concatenate([[0], np.cumsum(self.risks[order])])

    @cached_property
    def _groups(self) -> dict[Any, tuple[int, float]]:
        groups = pd.Series(self.risks).groupby(self.values.to_numpy(), dropna=False)
        return {
            None if pd.isna(value) else value: (size, risk)
            for value, size, risk in groups.agg(["size", "sum"]).itertuples()
        }
