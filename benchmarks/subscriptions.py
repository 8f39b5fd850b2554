"""Holds a simulated software business's labels against its truth, and tries its event tables."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import duckdb
from builds import build, print_table

HORIZON_DAYS = 30


def measured(business: Path, tables: dict[str, Any], folder: Path) -> dict[str, Any]:
    settings = {
        "churn_subscriptions": str(business / "periods.parquet"),
        "churn_events": {
            name: {"source": str(business / f"{name}.parquet")} | more
            for name, more in tables.items()
        },
        "churn_horizon_days": HORIZON_DAYS,
    }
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
    return {"business": business.name, "tables": ", ".join(tables)} | dict(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("businesses", type=Path, nargs="+", help="folders of Parquet files")
    usage: dict[str, Any] = {"usage": {}}
    every_table = usage | {
        "tickets": {"passive": True, "columns": {"measures": ["hours_to_solve"]}},
        "surveys": {"passive": True, "columns": {"measures": ["score"]}},
    }
    rows = []
    for business in parser.parse_args().businesses:
        for tables in (usage, every_table):
            with tempfile.TemporaryDirectory() as scratch:
                rows.append(measured(business.resolve(), tables, Path(scratch)))
    print_table(rows)


if __name__ == "__main__":
    main()
