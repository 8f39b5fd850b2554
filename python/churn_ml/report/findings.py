"""What a campaign's control group has shown, and what it has not, in words."""

from dataclasses import dataclass, field

from churn_ml.report.blocks import Tone
from churn_ml.report.marts import Marts, Row
from churn_ml.report.wording import counted, fine_percent, interval, points, whole

VERDICTS: dict[str, tuple[str, Tone]] = {
    "pays": ("It paid", "good"),
    "not paid back yet": ("It has not paid back yet", "caution"),
    "loses money": ("It lost money", "bad"),
    "projected to pay": ("It should pay, at the value that you gave", "good"),
    "projected to lose money": ("It should lose money, at the value that you gave", "bad"),
    "retains more": ("It kept more customers", "good"),
    "retains fewer": ("It drove customers away", "bad"),
    "no verdict yet": ("Too early to say", "neutral"),
    "arms are off plan": ("The comparison cannot be trusted", "bad"),
}


@dataclass
class Findings:
    verdict: str
    tone: Tone
    known: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


def compared_arms(marts: Marts) -> list[Row]:
    if not marts.has("churn_campaign_results"):
        return []
    return marts.rows(
        "from churn_campaign_results where not is_control order by customers desc, arm"
    )


def findings(marts: Marts, arm: Row) -> Findings:
    """A figure is known only where its interval leaves out zero."""
    found = Findings(*VERDICTS[arm["verdict"]])
    if arm["has_planned_sizes"] is False:
        found.unknown.append(
            f"Whether the draw was random: {fine_percent(arm['control_share'])} are controls, "
            f"where {fine_percent(arm['planned_control_share'])} were planned. Find out why before "
            "you rely on any figure here."
        )
        return found
    _retention(arm, found)
    _profit(marts, arm, found)
    if needed := arm["more_customers_needed"]:
        weeks = (
            f", in {counted(arm['more_weeks_needed'], 'week')}" if arm["more_weeks_needed"] else ""
        )
        found.unknown.append(f"A verdict needs about {counted(needed, 'more outcome')}{weeks}.")
    return found


def _retention(arm: Row, found: Findings) -> None:
    if arm["retention_gain"] is None:
        waiting = counted(arm["customers_pending"], "contact")
        found.unknown.append(f"Whether it keeps anyone. Still waiting for an outcome: {waiting}.")
        return
    gain, span = arm["retention_gain"], interval(arm, "retention_gain", points)
    stayed = (
        f"{fine_percent(arm['retention_rate'])} of {counted(arm['customers'], 'contact')} stayed, "
        f"against {fine_percent(arm['retention_rate'] - gain)} of the controls"
    )
    if _is_clear(arm, "retention_gain"):
        found.known.append(
            f"It {'keeps' if gain > 0 else 'loses'} customers. Observed: {stayed}, a gap of "
            f"{points(gain)} points ({span})."
        )
    else:
        found.unknown.append(
            f"Whether it keeps anyone. Observed: {stayed}, but chance alone could make that gap. "
            f"The true one may be anywhere from {span} points."
        )


def _profit(marts: Marts, arm: Row, found: Findings) -> None:
    if arm["incremental_profit"] is None:
        if arm["customers"]:
            needs = "a customer value" if arm["revenue_gain"] is None else "churn_margin"
            found.unknown.append(f"Whether it pays. That needs {needs}.")
        return
    profit = marts.amount(arm["incremental_profit"])
    span = interval(arm, "incremental_profit", marts.amount)
    if arm["profit_basis"] == "observed":
        days = f" in {whole(arm['revenue_days'])} days" if arm["revenue_days"] else ""
        figure = f"Observed{days}, from what the arms spent and after costs: {profit}"
    else:
        figure = f"Projected from the value that you gave, after costs: {profit}"
        found.unknown.append("What those who were kept really spend, as no amounts are known.")
    if not _is_clear(arm, "incremental_profit"):
        found.unknown.append(f"Whether it pays. {figure}, but it may be anywhere from {span}.")
        return
    found.known.append(f"Its profit. {figure} ({span}).")
    if arm["verdict"] == "not paid back yet":
        found.unknown.append("Whether it will pay back: costs come first, and revenue later.")


def _is_clear(arm: Row, name: str) -> bool:
    return bool(arm[f"{name}_low"] > 0 or arm[f"{name}_high"] < 0)
