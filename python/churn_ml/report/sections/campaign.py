"""What the campaign did, measured against its control group."""

from churn_ml.report import wording
from churn_ml.report.blocks import Column, Section, Table, label, with_interval
from churn_ml.report.marts import Marts, Row
from churn_ml.report.wording import counted, fine_percent, points, whole

SHOWN_ARMS = 20


def section(marts: Marts) -> Section | None:
    if not marts.has("churn_campaign_results"):
        return None
    arms = marts.rows(
        "from churn_campaign_results order by is_control desc, customers desc, arm limit ?",
        SHOWN_ARMS,
    )
    if not any(arm["customers"] for arm in arms):
        pending = counted(sum(arm["customers_pending"] for arm in arms), "listing")
        lead = f"No outcome is known yet. The record holds {pending} whose window is still open."
        return Section("campaign", "Campaign", lead, [])

    retention = [
        Column("Arm", "arm", kind="text", aside=lambda arm: "Left alone" * arm["is_control"]),
        Column("Outcomes", "customers", whole),
        Column("Pending", "customers_pending", whole),
        Column("Stayed", "retention_rate", fine_percent),
        with_interval("Gain, in points", "retention_gain", points),
    ]
    payoff = [
        label("Arm", "arm"),
        Column("Verdict", "verdict", wording.words, "text", aside=_still_needed),
        Column("Save rate", "measured_save_rate", fine_percent),
        Column("Assumed", "assumed_save_rate", fine_percent),
        Column("Break-even", "break_even_save_rate", fine_percent),
        with_interval("Profit", "incremental_profit", whole),
    ]
    treated = [arm for arm in arms if not arm["is_control"]]
    source = "your experiment" if arms[0]["source"] == "experiment" else "past lists"
    return Section(
        "campaign",
        "Campaign",
        f"From {source}: those contacted, against those left alone. Ranges are 95% intervals.",
        [
            Table("arms", "Who stayed", "", arms, retention),
            Table("verdicts", "Whether it paid", "", treated, payoff),
        ],
    )


def _still_needed(arm: Row) -> str:
    if not arm["more_customers_needed"]:
        return ""
    weeks = f", or {counted(arm['more_weeks_needed'], 'week')}" if arm["more_weeks_needed"] else ""
    return f"Needs about {counted(arm['more_customers_needed'], 'more outcome')}{weeks}"
