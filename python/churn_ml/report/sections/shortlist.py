"""The list, with reasons, and each listed customer's score taken apart."""

from churn_ml.report import wording
from churn_ml.report.blocks import Block, Column, Section, Table, filled, label
from churn_ml.report.marts import SHORTLIST, Marts, Row
from churn_ml.report.packing import packed
from churn_ml.report.wording import whole

SHOWN = 10
# What the search's data may add to the page, and the most customers that could fit in that.
MOST_BYTES, MOST_SEARCHED = 1_300_000, 60_000
CONTROL = "Control: do not contact"
BY_STATUS = {
    "new": ", recorded and ready for your CRM.",
    "repeat": ". This date was already recorded, so send it only if it has not been sent.",
    "preview": ". The list is not recorded, so its effect cannot be measured (churn_record).",
}


def section(marts: Marts) -> Section | None:
    listed = _listed(marts)
    first = [row for row in listed if row["arm"] == "contact"][:SHOWN]
    if not first:
        return None
    columns = filled(_columns(marts), first)
    searched = _searched(listed, columns)
    lead = f"{_where_it_is(marts)} Chances, values and profits are forecasts."
    if len(searched) < marts.run["customers_listed"] + marts.run["customers_held_out"]:
        lead += f" To keep this page small, it holds only the first {whole(len(searched))}."
    search_data = {"customers": searched, "page": SHOWN}
    blocks: list[Block] = [Table("top", "", "", first, columns, search_data=search_data)]
    return Section("shortlist", "The list", lead, [*blocks, _breakdown(first[0])])


def _where_it_is(marts: Marts) -> str:
    everyone = f"All {whole(marts.run['customers_listed'])} are in {marts.list_file}"
    if marts.is_set_aside:
        return (
            f"{everyone}. This is a preview, with no controls, so do not send it. The {SHORTLIST} "
            "beside it is the last recorded list, which this page does not describe."
        )
    return everyone + BY_STATUS[marts.run["record_status"]]


def _listed(marts: Marts) -> list[Row]:
    """By name, so that none of churn_list_columns reaches the page.

    A recorded list that is published again keeps its reasons. Today's model may not share them.
    """
    return marts.rows(
        f"""
        with listed as (
            select
                customer_id, priority, arm, segment, churn_probability, customer_value,
                expected_profit, if((select count(*) from churn_offers) > 1, offer, null) as offer,
                list_filter([reason_1, reason_2, reason_3], lambda x: x is not null) as reasons
            from churn_shortlist
            order by priority
            limit {MOST_SEARCHED}
        ),
        today as (
            select customer_id, list(reason order by reason_rank) as reasons
            from churn_reasons
            group by customer_id
        ),
        breakdowns as (
            select
                customer_id,
                list(
                    {{'theme': theme, 'effect': round(contribution, 2), 'rank': reason_rank}}
                    order by contribution desc, theme
                ) as parts
            from churn_breakdowns
            group by customer_id
        )
        select listed.*, coalesce(if(listed.reasons = today.reasons, parts, []), []) as parts
        from listed
        left join today using (customer_id)
        left join breakdowns using (customer_id)
        order by priority
        """
    )


def _columns(marts: Marts) -> list[Column]:
    return [
        Column("Priority", "priority", wording.whole),
        label("Customer", "customer_id"),
        label("Segment", "segment"),
        label("Offer", "offer"),
        Column("Chance of churn", "churn_probability", wording.chance),
        Column("Value at stake", "customer_value", marts.money),
        Column("Expected profit", "expected_profit", marts.money),
        Column("Why", "reasons", kind="list"),
    ]


def _searched(listed: list[Row], columns: list[Column]) -> list[Row]:
    """As many as fit, from the top."""
    customers = [_as_shown(row, columns) for row in listed]
    while (size := len(packed(customers))) > MOST_BYTES:
        customers = customers[: int(0.98 * len(customers) * MOST_BYTES / size)]
    return customers


def _as_shown(row: Row, columns: list[Column]) -> Row:
    cells = [
        list(map(one.format, row[one.name])) if one.kind == "list" else one.format(row[one.name])
        for one in columns
    ]
    is_control = row["arm"] == "control"
    return {
        "id": wording.text(row["customer_id"]),
        "is_control": is_control,
        "cells": [CONTROL, *cells[1:]] if is_control else cells,
        "tags": [wording.text(row[name]) for name in ("segment", "offer") if row[name]],
        "parts": [(wording.text(it["theme"], 60), it["effect"], it["rank"]) for it in row["parts"]],
    }


def _breakdown(customer: Row) -> Table:
    reasons = dict(enumerate(customer["reasons"], 1))
    columns = [
        Column(
            "Theme",
            "theme",
            kind="text",
            aside=lambda row: wording.text(reasons.get(row["rank"], "")),
        ),
        Column("Effect on risk", "effect", wording.number("+z.2f"), "bar"),
    ]
    title = f"The score of {wording.text(customer['customer_id'])}, taken apart"
    note = (
        "How far each theme moves their risk from the average, in log-odds. One that raises it "
        "gives a reason only where a figure of theirs stands out."
    )
    return Table("customer", title, note, customer["parts"], columns)
