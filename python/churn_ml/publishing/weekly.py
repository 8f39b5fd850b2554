"""What the weekly loop has to say at the end of the build's log."""

from churn_ml.record.layout import DEFAULT_OFFER
from churn_ml.report.findings import compared_arms
from churn_ml.report.marts import Marts, Row
from churn_ml.report.wording import interval


def weekly_lines(marts: Marts) -> list[str]:
    run, offers = marts.run, marts.rows("from churn_offers")
    lines = [_result(marts, arm) for arm in compared_arms(marts)]
    if run["record_status"] != "preview" or any(offer["trial_contacts"] for offer in offers):
        lines += map(_stage, offers)
    return lines + _backtest(marts)


def _stage(offer: Row) -> str:
    line = f"The offer {offer['offer']} is at the {offer['stage']} stage."
    if offer["listings_to_next_stage"]:
        line += f" The next needs about {offer['listings_to_next_stage']:,} more outcomes"
        if offer["listings_at_larger_share"]:
            share = offer["larger_control_share"]
            line += f", or {offer['listings_at_larger_share']:,} with {share:.0%} controls"
        line += "."
    return line


def _result(marts: Marts, arm: Row) -> str:
    name = "Campaign" if arm["source"] == "record" else "Experiment"
    name += "" if arm["offer"] == DEFAULT_OFFER else f", {arm['offer']}"
    sentences = [f"{name}: {arm['verdict']}."]
    if not arm["customers"]:
        sentences.append("No outcome is known so far.")
    if arm["retention_gain"] is not None:
        sentences.append(
            f"Retention gain {arm['retention_gain']:.4f} "
            f"({arm['retention_gain_low']:.4f} to {arm['retention_gain_high']:.4f})."
        )
    if arm["revenue_gain"] is not None:
        sentences.append(
            f"Revenue gain per contact {marts.money(arm['revenue_gain'])} "
            f"({interval(arm, 'revenue_gain', marts.money)})."
        )
    if arm["incremental_profit"] is not None:
        sentences.append(
            f"{arm['profit_basis'].capitalize()} profit {marts.amount(arm['incremental_profit'])} "
            f"({interval(arm, 'incremental_profit', marts.amount)})."
        )
    if arm["has_planned_sizes"] is False:
        sentences.append(
            f"Warning: {arm['control_share']:.1%} are controls, where "
            f"{arm['planned_control_share']:.1%} were planned, so the draw may not be random."
        )
    if arm["more_customers_needed"] is not None:
        weeks = f", in {arm['more_weeks_needed']:,} weeks" if arm["more_weeks_needed"] else ""
        sentences.append(
            f"A verdict needs about {arm['more_customers_needed']:,} more outcomes{weeks}."
        )
    return " ".join(sentences)


def _backtest(marts: Marts) -> list[str]:
    if not marts.has("churn_backtest"):
        return []
    dates = marts.rows("from churn_backtest")
    aucs = [one["roc_auc"] for one in dates]
    return [
        f"Backtest: mean AUC {dates[0]['roc_auc_mean']:.3f}, from {min(aucs):.3f} to "
        f"{max(aucs):.3f}, and ahead of the one-column rule at "
        f"{sum(one['roc_auc_gain'] > 0 for one in dates)} of {len(dates)} dates."
    ]
