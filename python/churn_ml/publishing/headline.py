"""The result in a few lines, for the end of the build's log."""

from duckdb import DuckDBPyConnection

from churn_ml.queries import rows
from churn_ml.report.wording import counted


def headline(marts: DuckDBPyConnection) -> list[str]:
    (run,) = rows(marts, "from churn_run")
    tested = rows(
        marts,
        """
        from churn_metrics
        where split = 'test' and segment = 'all' and roc_auc_low is not null
        qualify dense_rank() over (order by snapshot_date desc) = 1
        """,
    )
    lines = []
    for champion in (row for row in tested if row["is_champion"]):
        (rule,) = (row for row in tested if row["model_name"] == "one_column")
        lines.append(
            f"Champion {champion['model_name']}: test AUC {champion['roc_auc']:.3f} "
            f"({champion['roc_auc_low']:.3f} to {champion['roc_auc_high']:.3f}), against "
            f"{rule['roc_auc']:.3f} for the one-column rule. Top-decile lift "
            f"{champion['top_decile_lift']:.2f}, of at most "
            f"{champion['top_decile_lift_ceiling']:.2f}."
        )

    as_of = f" as of {run['as_of_date']}" if run["as_of_date"] else ""
    listed = (
        f"Shortlist: {run['customers_listed']:,} of {run['customers_scored']:,} customers{as_of}"
    )
    if run["expected_profit"] is None:
        needs_rate = "churn_save_rate, and " if run["save_rate"] is None else ""
        lines.append(
            f"{listed}, ranked by {run['ranked_by']}. For profit, set {needs_rate}"
            "churn_margin or a customer value."
        )
    else:
        basis = "an assumed" if run["offer_stage"] == "assumed" else "a learned"
        rate = "" if run["save_rate"] is None else f" at {basis} save rate of {run['save_rate']:.0%}"
        lines.append(f"{listed}, with an expected profit of {run['expected_profit']:,.0f}{rate}.")
    if run["budget"] is not None:
        lines.append(f"It should cost {run['expected_cost']:,.0f}, of {run['budget']:,.0f}.")
    if run["grace_days"] is not None:
        (notices,) = rows(marts, "select count(*) as customers from churn_notices")
        if notices["customers"]:
            leaving = counted(notices["customers"], "customer")
            lines.append(f"Not scored, having given notice: {leaving}. See churn_notices.")
    if run["last_date"]:
        age = counted(max((run["built_at"].date() - run["last_date"]).days, 0), "day")
        lines.append(f"The newest row is from {run['last_date']}, and is {age} old.")
    if run["unaided_return_share"] is not None:
        lines.append(f"{run['unaided_return_share']:.0%} of past churners came back unaided.")
    return lines
