"""The result in a few lines, for the end of the build's log. The list itself comes last."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from churn_ml.publishing.weekly import weekly_lines
from churn_ml.report.marts import SHORTLIST, Marts
from churn_ml.report.summary import DIRECTIONS, far_off
from churn_ml.report.trend import trend
from churn_ml.report.wording import MINUS, counted, interval


def headline(connection: DuckDBPyConnection, list_file: str = SHORTLIST) -> list[str]:
    marts = Marts(connection, list_file)
    lines = [*_data(marts), *weekly_lines(marts), *_test(marts), *_list(marts)]
    return [line.replace(MINUS, "-") for line in lines]


def _data(marts: Marts) -> Iterator[str]:
    run = marts.run
    if run["last_date"]:
        age = counted(max((run["built_at"].date() - run["last_date"]).days, 0), "day")
        yield f"The newest row is from {run['last_date']}, and is {age} old."
    if marts.has("churn_notices"):
        (notices,) = marts.rows("select count(*) as customers from churn_notices")
        leaving = counted(notices["customers"], "customer")
        yield f"Not scored, having given notice: {leaving}. See churn_notices."
    if run["unaided_return_share"] is not None:
        yield f"{run['unaided_return_share']:.0%} of past churners came back unaided."
    if found := trend(marts):
        yield f"Churn: {DIRECTIONS[found.direction][0].lower()}. {found.sentence}"


def _test(marts: Marts) -> Iterator[str]:
    tested = marts.rows(
        """
        from churn_metrics
        where split = 'test' and segment = 'all' and roc_auc_low is not null
        qualify dense_rank() over (order by snapshot_date desc) = 1
        """
    )
    for champion in (row for row in tested if row["is_champion"]):
        (rule,) = (row for row in tested if row["model_name"] == "one_column")
        yield (
            f"Champion {champion['model_name']}: test AUC {champion['roc_auc']:.3f} "
            f"({champion['roc_auc_low']:.3f} to {champion['roc_auc_high']:.3f}), against "
            f"{rule['roc_auc']:.3f} for the one-column rule. Top-decile lift "
            f"{champion['top_decile_lift']:.2f}, of at most "
            f"{champion['top_decile_lift_ceiling']:.2f}."
        )
    if marts.run["is_test_churn_far_off"]:
        yield far_off(marts)


def _list(marts: Marts) -> Iterator[str]:
    run = marts.run
    as_of = f" as of {run['as_of_date']}" if run["as_of_date"] else ""
    listed = (
        f"Shortlist: {run['customers_listed']:,} of {run['customers_scored']:,} customers{as_of}"
    )
    if run["expected_profit"] is None:
        needs_rate = "churn_save_rate, and " if run["save_rate"] is None else ""
        yield (
            f"{listed}, ranked by {run['ranked_by']}. For profit, set {needs_rate}"
            "churn_margin or a customer value."
        )
    else:
        yield f"{listed}, with an expected profit of {_profit(marts)}."
    if run["budget"] is not None:
        cost, budget = marts.amount(run["expected_cost"]), marts.price(run["budget"])
        yield f"It should cost {cost}, of {budget}."
    if run["customers_held_out"]:
        yield f"{run['customers_held_out']:,} more are held out as controls."
    if run["record_status"] == "repeat":
        yield (
            f"Warning: {run['as_of_date']} was already recorded, and this is its list again. "
            "Send it only if it has not been sent."
        )
    if marts.is_set_aside:
        yield f"{SHORTLIST} is kept for recorded builds. This list is in {marts.list_file}."


def _profit(marts: Marts) -> str:
    run = marts.run
    profit = marts.amount(run["expected_profit"])
    if run["customers_listed"] and (span := interval(run, "expected_profit", marts.amount)):
        profit += f" ({span})"
    if run["save_rate"] is None:
        return profit
    basis = "an assumed" if run["offer_stage"] == "assumed" else "a learned"
    whose = f" for {run['main_offer']}" * (len(marts.rows("select 1 from churn_offers")) > 1)
    return f"{profit} at {basis} save rate of {run['save_rate']:.0%}{whose}"
