"""Revenue is visits times the amount of one. Visits are learned for each outcome and window.

The early window is the horizon, in which a churner is silent by definition. The later one shows
how much of that gap lasts. For a subscription, a visit is a day paid for at today's price.
"""

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Self

import numpy as np
import pandas as pd

from churn_ml.modeling.encoding import Preparation
from churn_ml.modeling.parallel import side_by_side
from churn_ml.modeling.rows import Floats, Labels, labels
from churn_ml.revenue import fading
from churn_ml.revenue.ratios import Blend, Matrices

DAYS_IN_A_MONTH = 30.4375
CASES = list(product(["early", "later"], ["stay", "churn"]))

# A customer's own average amount counts as much as everyone's after so many visits.
PRIOR_VISITS = 0.5


@dataclass(frozen=True)
class Terms:
    horizon_days: int
    value_days: int
    follow_up_days: int
    is_billed: bool

    @property
    def days(self) -> dict[str, int]:
        return {
            "early": min(self.horizon_days, self.value_days),
            "later": self.follow_up_days - self.horizon_days,
        }

    @property
    def later_days_forecast(self) -> int:
        return max(self.value_days - self.horizon_days, 0)


@dataclass
class RevenueModel:
    terms: Terms
    typical_amount: float
    preparation: Preparation
    blends: dict[str, Blend]
    """The risk, the amount, and the visits of each window and outcome."""
    extension_days: float = 0.0

    @classmethod
    def fitted(
        cls, rows: pd.DataFrame, is_followed_up: Labels, features: list[str], terms: Terms
    ) -> Self:
        """A row is followed up once its later window has closed too."""
        preparation = Preparation(is_scaled=True)
        preparation.fit_transform(rows[features])
        model = cls(terms, _typical_amount(rows, terms), preparation, {"amount": Blend(1, 1)})
        matrices = Matrices.of(rows, preparation)
        churned, everyone = labels(rows), np.full(len(rows), True)
        fits = {"risk": partial(Blend.of_churn, matrices, churned)}
        if not terms.is_billed:
            windows = ["early", "later"] if terms.later_days_forecast else ["early"]
            visits = np.asarray(sum(model._visits_seen(rows, window) for window in windows))
            # In each customer's own unit, or a few large ones would decide the fit.
            seen = model._in_visits(rows, rows["actual_revenue"])
            fits["amount"] = partial(Blend.of_ratio, matrices, everyone, seen, visits)
        for window, outcome in CASES:
            among = (everyone if window == "early" else is_followed_up) & (
                churned == (outcome == "churn")
            )
            seen = model._visits_seen(rows, window)
            usual = model._usual_pace(rows, window, outcome) * terms.days[window]
            fits[f"{window} {outcome}"] = partial(Blend.of_ratio, matrices, among, seen, usual)
        model.blends |= zip(fits, side_by_side(fits.values()), strict=True)
        model.extension_days = model._extension_days(rows[is_followed_up], matrices[is_followed_up])
        return model

    def predictions(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The gap is measured over `value_days`, and extended from there to a year."""
        terms, matrices = self.terms, Matrices.of(rows, self.preparation)
        risk = self.blends["risk"].expected(matrices)
        unit = self._usual_amount(rows) * self.blends["amount"].expected(matrices)
        daily = {" ".join(it): unit * self._expected_pace(rows, matrices, *it) for it in CASES}
        stay, churn = (
            daily[f"early {outcome}"] * terms.days["early"]
            + daily[f"later {outcome}"] * terms.later_days_forecast
            for outcome in ("stay", "churn")
        )
        rest_of_horizon = min(terms.horizon_days, fading.YEAR) - terms.days["early"]
        extended = (daily["early stay"] - daily["early churn"]) * max(rest_of_horizon, 0) + (
            daily["later stay"] - daily["later churn"]
        ) * self.extension_days
        return pd.DataFrame(
            {
                "churn_probability": risk,
                "expected_revenue": (1 - risk) * stay + risk * churn,
                "revenue_if_kept": daily["early stay"] * terms.days["early"],
                "measured_gap": (stay - churn).clip(0),
                "extended_gap": extended.clip(0),
            },
            index=rows.index,
        )

    def _usual_amount(self, rows: pd.DataFrame) -> Floats:
        if self.terms.is_billed:
            return _column(rows, "monthly_amount") / DAYS_IN_A_MONTH
        visits = _column(rows, "active_days_total")
        # A sliver of the typical, so that one who has yet to spend is not taken never to.
        own = (_column(rows, "spend_total") + 0.05 * self.typical_amount) / (visits + 0.05)
        trust = visits / (visits + PRIOR_VISITS)
        return np.asarray(own**trust * self.typical_amount ** (1 - trust))

    def _usual_pace(self, rows: pd.DataFrame, window: str, outcome: str) -> Floats:
        """Visits a day at the customer's own pace, given what the outcome says of the horizon."""
        if self.terms.is_billed:
            return np.ones(len(rows))
        horizon = self.terms.horizon_days
        pace = _column(rows, "active_days_per_month").clip(1e-3) / 30
        # Whoever stays comes at least once, however slow their pace.
        within = pace * horizon / -np.expm1(-pace * horizon)
        if window == "early":
            return np.asarray(within / horizon)
        past = _column(rows, "active_days_total").clip(1)
        return np.asarray((past + within * (outcome == "stay")) / (past / pace + horizon))

    def _expected_pace(
        self, rows: pd.DataFrame, matrices: Matrices, window: str, outcome: str
    ) -> Floats:
        ratios = self.blends[f"{window} {outcome}"].expected(matrices)
        return self._usual_pace(rows, window, outcome) * ratios

    def _visits_seen(self, rows: pd.DataFrame, window: str) -> Floats:
        if self.terms.is_billed:
            return self._in_visits(rows, rows[f"{window}_revenue"])
        return _column(rows, f"{window}_visits")

    def _in_visits(self, rows: pd.DataFrame, revenue: pd.Series) -> Floats:
        usual = self._usual_amount(rows)
        return np.asarray(revenue.to_numpy() / np.where(usual > 0, usual, np.inf))

    def _extension_days(self, rows: pd.DataFrame, matrices: Matrices) -> float:
        """Sets stayers against churners of like risk, in each half of the later window."""
        if rows["customer_id"].nunique() < 2:
            return 0.0
        terms, days = self.terms, self.terms.days["later"]
        risk = self.blends["risk"].expected(matrices)
        stay, churn = (self._expected_pace(rows, matrices, "later", it) for it in ("stay", "churn"))
        usual = (1 - risk) * stay + risk * churn
        first = (rows["later_revenue"] - rows["last_revenue"]) / max(days // 2, 1)
        second = rows["last_revenue"] / (days - days // 2)
        halves = {}
        for name, daily in (("first", first), ("second", second)):
            seen = self._in_visits(rows, daily)
            level = seen.sum() / usual.sum() if usual.any() else 0
            halves[name] = (risk - labels(rows)) * (seen - level * usual)
        by_customer = pd.DataFrame(halves).groupby(rows["customer_id"].to_numpy()).sum()
        since = max(terms.horizon_days, terms.value_days)
        return fading.days_worth(by_customer, terms.horizon_days, terms.follow_up_days, since)


def _typical_amount(rows: pd.DataFrame, terms: Terms) -> float:
    if terms.is_billed:
        return 0.0
    spend, visits = _column(rows, "spend_total"), _column(rows, "active_days_total")
    return float(np.mean(spend / visits.clip(1)))


def _column(rows: pd.DataFrame, name: str) -> Floats:
    return rows[name].fillna(0).clip(lower=0).to_numpy(dtype=float)
