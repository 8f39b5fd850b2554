"""Whether churn is getting worse, from churn_trends."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.wording import fine_percent, month

COMPARED = 3
# A large base makes any change significant, so it must also be this share of the earlier rate.
LEAST_CHANGE = 0.05


@dataclass(frozen=True)
class Trend:
    direction: Literal["worse", "better", "unclear"]
    sentence: str


def periods(marts: Marts) -> list[Row]:
    """Each month, or quarter, that has a whole one before it. Oldest first, over all segments."""
    if not marts.has("churn_trends"):
        return []
    return marts.rows(
        """
        select
            month,
            sum(opening_customers)::double as customers,
            sum(churned_customers)::double as lost,
            lost / customers as loss_rate,
            sum(opening_revenue * gross_retention) / sum(opening_revenue) as gross_retention,
            sum(opening_revenue * net_retention) / sum(opening_revenue) as net_retention
        from churn_trends
        group by month
        having count(customer_retention) > 0
        order by month
        """
    )


def period_name(rows: list[Row]) -> str:
    return (
        "quarter" if len(rows) > 1 and (rows[1]["month"] - rows[0]["month"]).days > 80 else "month"
    )


def trend(marts: Marts) -> Trend | None:
    """The latest periods against the same ones a year before or, lacking those, the ones before."""
    rows = periods(marts)
    count = min(COMPARED, len(rows) // 2)
    if not count:
        return None
    latest = rows[-count:]
    months = [day.replace(year=day.year - 1) for day in column(latest, "month")]
    year_before = [row for row in rows if row["month"] in months]
    allows_for_seasons = len(year_before) == count
    earlier = year_before if allows_for_seasons else rows[-2 * count : -count]

    (now, now_variance), (then, then_variance) = _loss_rate(latest), _loss_rate(earlier)
    is_clear = abs(now - then) > max(1.96 * sqrt(now_variance + then_variance), LEAST_CHANGE * then)
    period = period_name(rows)
    gone = "stopped paying" if marts.reads("churn_subscriptions") else "had no activity"
    sentence = (
        f"Observed: in {_span(latest)}, {fine_percent(now)} of one {period}'s customers {gone} in "
        f"the next, against {fine_percent(then)} in {_span(earlier)}."
    )
    if not is_clear:
        return Trend("unclear", sentence)
    if not allows_for_seasons:
        sentence += " The data lacks the same months a year before, so it may be the season."
    return Trend("worse" if now > then else "better", sentence)


def _loss_rate(rows: list[Row]) -> tuple[float, float]:
    customers = sum(column(rows, "customers"))
    rate = sum(column(rows, "lost")) / customers
    return rate, rate * (1 - rate) / customers


def _span(rows: list[Row]) -> str:
    first, last = month(rows[0]["month"]), month(rows[-1]["month"])
    return first if first == last else f"{first.removesuffix(last[-5:])} to {last}"
