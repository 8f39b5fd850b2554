"""Holds a simulated software business's labels against its truth, and tries its event tables."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import duckdb
from builds import build, print_table

HORIZON_DAYS = 30


def event_settings(business: Path, tables: dict[str, Any]) -> dict[str, Any]:
    events = {
        name: {"source": str(business / f"{name}.parquet")} | more for name, more in tables.items()
    }
    return {"churn_events": events, "churn_horizon_days": HORIZON_DAYS}


def without_billing(business: Path, tables: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Churn is then a month without usage."""
    build(folder, event_settings(business, tables), "--select", "+churn_metrics")
    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as warehouse:
        aucs = warehouse.sql(
            "select split || ' AUC', roc_auc from churn_metrics "
            "where is_champion and segment = 'all' order by split desc"
        )
        return dict(aucs.fetchall())


def with_billing(business: Path, tables: dict[str, Any], folder: Path) -> dict[str, Any]:
    settings = event_settings(business, tables)
    settings["churn_subscriptions"] = str(business / "periods.parquet")
    build(folder, settings, "--select", "+churn_metrics", "+churn_predictions")
    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as warehouse:
        figures = warehouse.sql(f"""
            with tested as (from churn_metrics where is_champion and split = 'test'),
            examples as (
                select
                    examples.*,
                    coalesce(truth.ended_at <= snapshot_date + {HORIZON_DAYS}, false) as has_left,
                    truth.end_reason = 'trial_expired' as never_paid,
                    truth.term_months = 12 and is_due::bool as is_annual_and_due
                from churn_examples as examples
                join '{business / "truth.parquet"}' as truth using (customer_id)
            )
            select
                avg((examples.churned <> has_left)::int) as "labels that differ",
                count(*) filter (never_paid) as trials,
                sum(plan_changes) as "plan changes",
                sum(churn_probability) filter (is_annual_and_due) as "annual and due: predicted",
                sum(predictions.churned::int) filter (is_annual_and_due) as observed,
                (from tested select roc_auc where segment = 'due') as "AUC, due",
                (from tested select roc_auc where segment = 'all') as AUC
            from examples
            left join (from churn_predictions where is_champion) as predictions
                using (customer_id, snapshot_date)
        """)
        (row,) = figures.to_arrow_table().to_pylist()
    return dict(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("businesses", type=Path, nargs="+", help="folders of Parquet files")
    parser.add_argument("--without-billing", action="store_true")
    arguments = parser.parse_args()
    measured = without_billing if arguments.without_billing else with_billing
    usage: dict[str, Any] = {"usage": {}}
    every_table = usage | {
        "tickets": {"passive": True, "columns": {"measures": ["hours_to_solve"]}},
        "surveys": {"passive": True, "columns": {"measures": ["score"]}},
    }
    rows = []
    for business in arguments.businesses:
        for tables in (usage, every_table):
            with tempfile.TemporaryDirectory() as scratch:
                figures = measured(business.resolve(), tables, Path(scratch))
            rows.append({"business": business.name, "tables": ", ".join(tables)} | figures)
    print_table(rows)


if __name__ == "__main__":
    main()
