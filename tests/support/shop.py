"""A shop whose customers close their accounts, opt out, and find it shut for three weeks."""

import numpy as np
import pandas as pd

from support.logs import AS_OF, event_log, saved

SHUT = ["2024-03-11", "2024-03-31"]
TILL = "till 1"


def orders_and_closings(customers=1500, seed=0):
    orders = event_log(customers, seed).assign(event_type="order")
    last = orders.groupby("customer_id", as_index=False)["event_at"].max()
    gone = last[last["event_at"] < "2024-03-08"].iloc[::2]
    closings = gone.assign(event_type="closed", event_at=gone["event_at"] + pd.Timedelta(days=2))
    return pd.concat([orders, closings], ignore_index=True)


def customers_of(events, seed=0):
    ids = events["customer_id"].unique()
    random = np.random.default_rng(seed)
    return pd.DataFrame({"customer_id": ids, "seats": random.integers(1, 50, len(ids))})


def settings(folder):
    events = orders_and_closings()
    till = events.query("event_type == 'order'").iloc[::4].assign(customer_id=TILL)
    events = pd.concat([events, till])
    events = events[events["event_at"] < SHUT[0]]
    opt_outs = pd.DataFrame({"customer_id": ["c1", "c1", "C2", "c003", "a prospect", None]})
    return {
        "churn_events": saved(events, folder / "events.parquet"),
        "churn_customers": saved(customers_of(events), folder / "customers.parquet"),
        "churn_do_not_contact": saved(opt_outs, folder / "opt_outs.parquet"),
        "churn_static_attributes": ["seats"],
        "churn_closing_event_types": ["closed"],
        "churn_closures": [SHUT],
        "churn_as_of": AS_OF,
        "churn_capacity": 5000,
    }
