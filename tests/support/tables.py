"""A shop with orders, tickets and surveys as named tables, and features of its own."""

import numpy as np
import pandas as pd

from support import oracle
from support.builds import copy_project, dbt
from support.logs import FIRST_DAY, event_log, saved

CUSTOMERS = 1000
PASSIVE_TYPES = ["question", "complaint", "surveys"]
OWN_FEATURES = """
{% macro default__churn_custom_features(events, population) %}
    select
        population.customer_id,
        population.snapshot_date,
        count(distinct customers.tier) as tiers_held,
        count(distinct case when events.orders_channel = 'phone' then events.event_id end)
            as phone_orders
    from {{ population }} as population
    left join {{ churn.input('customers') }} as customers
        on population.customer_id = customers.customer_id
        and customers.valid_from < population.cutoff_date
    left join {{ events }} as events
        on population.customer_id = events.customer_id
        and events.known_date < population.cutoff_date
    group by population.customer_id, population.snapshot_date
{% endmacro %}

{% macro default__churn_custom_wording() %}
    {{ return({'tiers_held': {'title': 'Tiers held', 'phrase': 'has held {value:tier}'} }) }}
{% endmacro %}
"""


def orders():
    """Those who are about to leave buy from the clearance shelf."""
    rows, random = event_log(CUSTOMERS, seed=4), np.random.default_rng(4)
    last = rows.groupby("customer_id")["event_at"].transform("max")
    is_leaving = (last - rows["event_at"]).dt.days.lt(45) & last.lt("2024-03-10")
    is_clearance = random.random(len(rows)) < np.where(is_leaving, 0.5, 0.1)
    numbers = random.integers(40, size=len(rows)).astype(str)
    return rows.assign(
        event_id=np.arange(len(rows)).astype(str),
        product=np.char.add(np.where(is_clearance, "clearance ", "it's "), numbers),
        channel=random.choice(["web", "phone", None], len(rows)),
        items=random.integers(1, 5, len(rows)),
    )


def tickets():
    """They are numbered like the orders, and recorded up to nine days late."""
    rows, random = orders().iloc[::12], np.random.default_rng(5)
    return rows[["customer_id", "event_at", "event_id"]].assign(
        event_type=random.choice(["question", "complaint"], len(rows)),
        recorded_at=rows["event_at"] + pd.to_timedelta(random.integers(10, size=len(rows)), "D"),
    )


def surveys():
    """Sent in waves, the last of them four weeks before the export."""
    random = np.random.default_rng(6)
    waves = pd.date_range(end="2024-03-04", periods=7, freq="30D")
    pairs = [[f"c{number}" for number in range(CUSTOMERS)], waves]
    rows = pd.MultiIndex.from_product(pairs, names=["customer_id", "event_at"]).to_frame(False)
    return rows.assign(score=random.integers(11, size=len(rows))).sample(frac=0.3, random_state=6)


def customer_history():
    """Everyone moves up a tier, on a day of their own."""
    random = np.random.default_rng(7)
    customers = pd.DataFrame({"customer_id": [f"c{number}" for number in range(CUSTOMERS)]})
    customers["signed_up_at"] = FIRST_DAY - pd.to_timedelta(random.integers(1, 99, CUSTOMERS), "D")
    moved_at = FIRST_DAY + pd.to_timedelta(random.integers(1, 240, CUSTOMERS), "D")
    return pd.concat(
        [
            customers.assign(tier="basic", valid_from=FIRST_DAY, valid_to=moved_at),
            customers.assign(tier="gold", valid_from=moved_at),
        ]
    )


def united(**tables):
    """The tables as the reader should leave them."""
    tables = {"orders": orders(), "tickets": tickets(), "surveys": surveys()} | tables
    listed = ["product", "channel", "items", "score"]
    parts = (
        rows.rename(columns={column: f"{name}_{column}" for column in listed}).assign(
            event_table=name, event_type=rows.get("event_type", name)
        )
        for name, rows in tables.items()
    )
    return pd.concat(parts, ignore_index=True)


def features(past):
    found = oracle.measure("orders_items", past) | oracle.measure("surveys_score", past)
    del found["surveys_score_per_active_day"]
    found |= oracle.dimension("orders_product", past) | oracle.dimension("orders_channel", past)
    for table in ("orders", "tickets", "surveys"):
        found |= oracle.counts(table, [it for it in past if it["event_table"] == table])
    for type in ("question", "complaint"):
        found |= oracle.counts(f"tickets_{type}", [it for it in past if it["event_type"] == type])
    return found


def settings(folder, orders_file="orders.csv"):
    written = orders().rename(columns={"customer_id": "Account"})
    written["event_at"] = written["event_at"].dt.strftime("%d/%m/%Y %H:%M:%S")
    return {
        "churn_events": {
            "orders": {
                "source": saved(written, folder / orders_file),
                "columns": {
                    "customer_id": "Account",
                    "measures": ["items"],
                    "dimensions": ["product", "channel"],
                },
                "format": {"date_order": "day_first"},
            },
            "tickets": {"source": saved(tickets(), folder / "tickets.parquet"), "passive": True},
            "surveys": {
                "source": saved(surveys(), folder / "surveys.parquet"),
                "columns": {"measures": ["score"]},
                "passive": True,
            },
        },
        "churn_customers": saved(customer_history(), folder / "customers.parquet"),
        "churn_active_days": 30,
        "churn_horizon_days": 30,
        "churn_backtest_snapshots": 1,
        "churn_capacity": 200,
    }


def project(folder, macros=OWN_FEATURES):
    copy = copy_project(folder / "project")
    (copy / "macros" / "own.sql").write_text(macros)
    return copy


def build(folder):
    return dbt(folder, settings(folder), project=project(folder))
