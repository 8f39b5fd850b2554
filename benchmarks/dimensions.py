"""Builds a log without its dimensions and with them, and prints what they gain and cost."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import inputs
import public_data
from builds import build, print_table

CUSTOMERS = 170_000


def retail_lines(data: Path, scratch: Path) -> tuple[public_data.Settings, list[str]]:
    query = f"""
        select
            CustomerID::bigint as customer_id, InvoiceDate as event_at,
            Quantity * UnitPrice as amount, StockCode as product, Country as country
        from '{data / "online_retail" / "lines.parquet"}'
        where CustomerID is not null and Quantity > 0 and UnitPrice > 0
    """
    events = {"churn_events": inputs.save(query, scratch / "lines.parquet")}
    return public_data.real_logs(data)["online_retail"] | events, ["product", "country"]


def large_log(scratch: Path) -> tuple[public_data.Settings, list[str]]:
    """About ten million events, of 100,000 products in 50 categories, through 4 channels."""
    query = f"""
        select
            * exclude (item), 'p' || item as product, 'category ' || item % 50 as category,
            'channel ' || floor(4 * draw(customer_id, event_at, 12))::int as channel
        from (
            select *, floor(100000 * power(draw(customer_id, event_at, 11), 3))::int as item
            from ({inputs.events(CUSTOMERS)})
        )
    """
    events = inputs.save(query, scratch / "events.parquet")
    return {"churn_events": events, "churn_as_of": inputs.AS_OF}, ["product", "category", "channel"]


def measured(folder: Path, settings: public_data.Settings, names: list[str]) -> dict[str, Any]:
    built = build(folder, settings | {"churn_events_columns": {"dimensions": names}})
    return {
        "rows": built.row("select rows_read from churn_run")["rows_read"],
        "dimensions": ", ".join(names),
        "test AUC": built.tested()["roc_auc"],
        "CPU seconds": round(built.cost.cpu_seconds),
        "GB": round(built.cost.gigabytes, 1),
        "slowest": built.slowest_nodes(8),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the public data, or else a large log")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        settings, names = retail_lines(data.resolve(), scratch) if data else large_log(scratch)
        print_table([measured(scratch / str(len(it)), settings, it) for it in ([], names)])


if __name__ == "__main__":
    main()
