"""The top of the list, with reasons."""

from churn_ml.report import wording
from churn_ml.report.blocks import Column, Section, Table, label
from churn_ml.report.marts import Marts

SHOWN = 10


def section(marts: Marts) -> Section | None:
    rows = marts.rows(
        f"""
        select *, list_filter([reason_1, reason_2, reason_3], lambda x: x is not null) as reasons
        from churn_shortlist
        where arm = 'contact'
        order by priority
        limit {SHOWN}
        """
    )
    if not rows:
        return None
    columns = [
        Column("Priority", "priority", wording.whole),
        label("Customer", "customer_id"),
        Column("Chance of churn", "churn_probability", wording.chance),
        Column("Value", "customer_value", wording.money),
        Column("Expected profit", "expected_profit", wording.money),
        Column("Why", "reasons", kind="list"),
    ]
    return Section(
        "shortlist",
        "The list",
        f"The first {len(rows)} of {wording.whole(marts.run['customers_listed'])}. All are in "
        f"{marts.list_file}, ready for your CRM. Reasons come strongest first.",
        [Table("top", "", "", rows, columns)],
    )
