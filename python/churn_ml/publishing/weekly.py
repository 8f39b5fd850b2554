"""What the weekly loop has to say at the end of the build's log."""

from typing import Any

from duckdb import DuckDBPyConnection

from churn_ml.queries import rows
from churn_ml.record.layout import DEFAULT_OFFER


def weekly_lines(marts: DuckDBPyConnection) -> list[str]:
    (run,) = rows(marts, "from churn_run")
    lines = []
    if run["customers_held_out"]:
        lines.append(f"{run['customers_held_out']:,} more are held out as controls.")
    if run["record_status"] == "repeat":
        lines.append(
            f"Warning: {run['as_of_date']} was already recorded, and this is its list again. "
            "Send it only if it has not been sent."
        )
    lines += map(_result, rows(marts, "from churn_campaign_results where not is_control"))
    offers = rows(marts, "from churn_offers")
    if run["record_status"] != "preview" or any(offer["trial_contacts"] for offer in offers):
        lines += map(_stage, offers)
    return lines + _backtest(marts)


def _stage(offer: dict[str, Any]) -> str:
    line = f"The offer {offer['offer']} is at the {offer['stage']} stage."
    if offer["listings_to_next_stage"]:
        line += f" The next needs about {offer['listings_to_next_stage']:,} more listings"
        if offer["listings_at_larger_share"]:
            share = offer["larger_control_share"]
            line += f", or {offer['listings_at_larger_share']:,} with {share:.0%} controls"
        line += "."
    return line


def _result(arm: dict[str, Any]) -> str:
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
            f"Revenue gain per contact {arm['revenue_gain']:,.2f} "
            f"({arm['revenue_gain_low']:,.2f} to {arm['revenue_gain_high']:,.2f})."
        )
    if arm["incremental_profit"] is not None:
        sentences.append(
            f"{arm['profit_basis'].capitalize()} profit {arm['incremental_profit']:,.0f} "
            f"({arm['incremental_profit_low']:,.0f} to {arm['incremental_profit_high']:,.0f})."
        )
    if arm["has_planned_sizes"] is False:
        sentences.append(
            f"Warning: {arm['control_share']:.1%} are controls, where "
            f"{arm['planned_control_share']:.1%} were planned, so the draw may not be random."
        )
    if arm["more_customers_needed"] is not None:
        weeks = f", in {arm['more_weeks_needed']:,} weeks" if arm["more_weeks_needed"] else ""
        sentences.append(f"It needs about {arm['more_customers_needed']:,} more outcomes{weeks}.")
    return " ".join(sentences)


def _backtest(marts: DuckDBPyConnection) -> list[str]:
    is_published = rows(marts, "from duckdb_tables() where table_name = 'churn_backtest'")
    dates = rows(marts, "from churn_backtest") if is_published else []
    if not dates:
        return []
    aucs = [one["roc_auc"] for one in dates]
    return [
        f"Backtest: mean AUC {dates[0]['roc_auc_mean']:.3f}, from {min(aucs):.3f} to "
        f"{max(aucs):.3f}, and ahead of the one-column rule at "
        f"{sum(one['roc_auc_gain'] > 0 for one in dates)} of {len(dates)} dates."
    ]
