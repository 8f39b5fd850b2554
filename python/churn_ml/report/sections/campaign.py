"""What the campaign did, measured against its control group."""

from churn_ml.report import wording
from churn_ml.report.blocks import Block, Column, Prose, Section, Table, label, with_interval
from churn_ml.report.findings import compared_arms, findings
from churn_ml.report.marts import Marts, Row
from churn_ml.report.wording import counted, fine_percent, points, whole

SHOWN_ARMS, ARMS_IN_WORDS = 20, 5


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

    compared = compared_arms(marts)
    if len(compared) > 1:
        for arm in arms + compared:
            arm["arm"] = arm["offer"] or arm["arm"]
    blocks: list[Block] = [
        _in_words(marts, arm, number, is_only=len(compared) == 1)
        for number, arm in enumerate(compared[:ARMS_IN_WORDS], 1)
    ]
    retention = [
        Column("Arm", "arm", kind="text", aside=lambda arm: "Left alone" * arm["is_control"]),
        Column("Outcomes", "customers", whole),
        Column("Pending", "customers_pending", whole),
        Column("Stayed", "retention_rate", fine_percent),
        with_interval("Gain, in points", "retention_gain", points),
    ]
    payoff = [
        label("Arm", "arm"),
        label("Verdict", "verdict", wording.words),
        Column("Save rate seen", "measured_save_rate", fine_percent),
        Column("Assumed", "assumed_save_rate", fine_percent),
        Column("To break even", "break_even_save_rate", fine_percent),
        with_interval("Revenue per contact", "revenue_gain", marts.money),
        with_interval("Profit", "incremental_profit", marts.amount),
    ]
    note = (
        "Each is over the controls. The verdict goes by the whole interval, so a good figure with "
        "an interval that holds zero decides nothing, and neither does the save rate seen."
    )
    blocks += [
        Table("arms", "Who stayed", "Observed.", arms, retention),
        Table("verdicts", "Whether it paid", note, compared[:SHOWN_ARMS], payoff),
    ]
    source = "your experiment" if arms[0]["source"] == "experiment" else "past lists"
    lead = f"From {source}: those contacted, against those left alone. Ranges are 95% intervals."
    return Section("campaign", "Campaign", lead, blocks)


def _in_words(marts: Marts, arm: Row, number: int, is_only: bool) -> Prose:
    found = findings(marts, arm)
    title = found.verdict if is_only else f"{wording.text(arm['arm'], 60)}: {found.verdict}"
    lists = {"What is known": found.known or ["Nothing yet."], "What is not": found.unknown}
    return Prose(f"findings-{number}", title, "", lists)
