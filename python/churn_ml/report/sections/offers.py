"""The offers, and what the trial has taught of each."""

from functools import partial

from matplotlib.axes import Axes

from churn_ml.record.layout import DEFAULT_OFFER
from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Prose, Section, Table, label, with_interval
from churn_ml.report.charts import BLUE, ORANGE, PALE_BLUE, REFERENCE
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.wording import counted, fine_percent, percent, points, whole

SHOWN_OFFERS, OFFERS_IN_DETAIL, SHOWN_GROUPS = 20, 4, 16
STAGES = {"assumed": "Assumed", "measured": "Measured", "personal": "By customer"}


def section(marts: Marts) -> Section | None:
    offers = marts.rows(
        f"from churn_offers order by customers_listed desc, offer limit {SHOWN_OFFERS}"
    )
    if len(offers) == 1 and offers[0]["save_rate"] is None and not offers[0]["trial_contacts"]:
        return None
    columns = [
        label("Offer", "offer", lambda name: _name(name, offers)),
        label("Its effect is", "stage", wording.named(STAGES)),
        Column("Assumed save rate", "assumed_save_rate", fine_percent),
        with_interval("Observed", "measured_save_rate", percent),
        Column("Priced at", "save_rate", fine_percent),
        Column("Contacts", "customers_listed", whole),
        Column("Forecast cost", "expected_cost", marts.amount),
        Column("Forecast profit", "expected_profit", marts.amount),
    ]
    learned = {_name(one["offer"], offers): _learned(marts, one) for one in offers}
    blocks: list[Block] = [
        Table("offer-terms", "", "", offers, columns),
        Prose("learned", "What has been learned", "", learned),
    ]
    tried = [offer for offer in offers if offer["stage"] != "assumed"][:OFFERS_IN_DETAIL]
    for number, offer in enumerate(tried, 1):
        name = _name(offer["offer"], offers)
        blocks += [*_qini(marts, offer, name, number), _groups(marts, offer, name, number)]
    lead = (
        "An offer is priced at the save rate that you assume. As controls measure it, the list "
        "moves to that figure, and then to each customer's own, if the effect differs."
    )
    return Section("offers", "Offers", lead, blocks)


def _name(name: str, offers: list[Row]) -> str:
    return "Your offer" if len(offers) == 1 and name == DEFAULT_OFFER else wording.text(name, 60)


def _learned(marts: Marts, offer: Row) -> list[str]:
    trial = (
        f"{counted(offer['trial_contacts'] or 0, 'contact')} and "
        f"{counted(offer['trial_controls'] or 0, 'control')}"
    )
    said = [
        {
            "assumed": f"Too little, from {trial} with an outcome, so its effect is assumed."
            if offer["trial_contacts"]
            else "Nothing yet: no contact has an outcome, so its effect is assumed.",
            "measured": f"Its average effect is measured, from {trial}. There is no firm sign "
            "that it differs between customers.",
            "personal": f"Its effect differs between customers, as {trial} show, and the list "
            "is ranked by each one's.",
        }[offer["stage"]]
    ]
    if offer["save_worth"] is not None and offer["stage"] != "assumed":
        said.append(
            f"A save has earned about {percent(offer['save_worth'])} of the value at stake."
        )
    if put_off := offer["customers_put_off"]:
        said.append(f"It is kept from {counted(put_off, 'customer')}, whom it may put off.")
    if needed := offer["listings_to_next_stage"]:
        share = wording.rate(marts.settings["control_share"])
        step = "To measure it" if offer["stage"] == "assumed" else "To find whom it moves most"
        sentence = (
            f"{step} takes about {whole(needed)} more recorded listings with {share} controls"
        )
        if fewer := offer["listings_at_larger_share"]:
            sentence += f", or {whole(fewer)} with {percent(offer['larger_control_share'])}"
        said.append(f"{sentence}.")
    return said


def _qini(marts: Marts, offer: Row, name: str, number: int) -> list[Chart]:
    learned, by_risk = (
        marts.rows(
            "from churn_qini where offer = ? and ranking = ? order by share_contacted",
            offer["offer"],
            ranking,
        )
        for ranking in ("learned", "risk")
    )
    if not learned:
        return []
    low, high = learned[0]["area_over_risk_low"], learned[0]["area_over_risk_high"]
    verdict = "cannot yet be told from"
    if low is not None and (low > 0 or high < 0):
        verdict = "saves more than" if low > 0 else "saves fewer than"
    note = (
        f"Observed, on listings that each fit had not seen. Ranking by the learned effect "
        f"{verdict} ranking by risk. The band is its 95% interval."
    )
    draw = partial(_draw_qini, learned, by_risk)
    return [charts.chart(f"qini-{number}", f"{name}: customers saved (Qini)", note, draw)]


def _draw_qini(learned: list[Row], by_risk: list[Row], axes: Axes) -> None:
    def from_zero(rows: list[Row], name: str) -> list[float]:
        return [0, *(float("nan") if one is None else one for one in column(rows, name))]

    shares = from_zero(learned, "share_contacted")
    low, high = (from_zero(learned, f"saved_share_{end}") for end in ("low", "high"))
    axes.fill_between(shares, low, high, color=PALE_BLUE, alpha=0.4, linewidth=0)
    saved = from_zero(learned, "saved_share")
    axes.plot(shares, saved, color=BLUE, label="By learned effect", gid="model")
    risk_curve = (from_zero(by_risk, name) for name in ("share_contacted", "saved_share"))
    axes.plot(*risk_curve, color=ORANGE, linewidth=1.5, label="By risk", gid="rule")
    axes.plot([0, 1], [0, saved[-1]], **REFERENCE, label="At random")
    charts.x_axis(axes, "Listings contacted, best first", wording.rate)
    charts.y_axis(axes, "Saved, of all listings", wording.rate)
    axes.margins(x=0)


def _groups(marts: Marts, offer: Row, name: str, number: int) -> Table:
    rows = marts.rows(
        f"""
        from churn_uplift_groups
        where offer = ? and churn_reduction is not null
        order by grouped_by, if(grouped_by = 'risk', 0, -contacts), group_name
        limit {SHOWN_GROUPS}
        """,
        offer["offer"],
    )
    columns = [
        label("Group", "title"),
        Column("Contacts", "contacts", whole),
        with_interval("Drop in churn, in points", "churn_reduction", points),
    ]
    has_finding = any(row["stands_out"] for row in rows)
    note = "Observed. " + (
        "Groups in bold differ from the others by more than chance allows."
        if has_finding
        else "No group differs from the others by more than chance allows."
    )
    return Table(
        f"groups-{number}",
        f"{name}: whom it moved",
        note,
        [row | {"title": _group_title(row)} for row in rows],
        columns,
        is_wide=False,
        is_marked=lambda row: bool(row["stands_out"]),
    )


def _group_title(row: Row) -> str:
    if row["grouped_by"] == "risk":
        return f"Risk of {percent(row['least_probability'])} to {percent(row['most_probability'])}"
    return "Everyone" if row["grouped_by"] == "all" else wording.text(row["group_name"], 60)
