"""A shop whose customers close their accounts, opt out, and find it shut for three weeks."""

import numpy as np
import pandas as pd

from support.logs import AS_OF, event_log, saved

SHUT = ["2024-03-11", "2024-03-31"]
TILL = "till 1"
MOVED = "2024-03-01"
CAPACITY = {"UK": 5000, "NA": 25, "NO": 10}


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


def customer_history(events):
    """Every third customer moves to Norway, and takes a new address, on `MOVED`."""
    first = customers_of(events).iloc[:-20]
    number = pd.Series(range(len(first)))
    first = first.assign(
        valid_from=pd.Timestamp("2020-01-01"),
        country=np.where(number % 7, np.where(number % 2, "UK", "NA"), "NO"),
        Email="old." + first["customer_id"] + "@example.com",
        Phone="+4479001" + number.astype(str),
        Owner=np.where(number % 4, "Ann", "=Bob"),
        consent=np.where(
            number % 5, np.where(number % 3, "yes", "YES"), np.where(number % 10, "no", None)
        ),
    )
    moved = first.iloc[::3].assign(valid_from=pd.Timestamp(MOVED), country="NO")
    return pd.concat([first, moved.assign(Email=moved["Email"].str.replace("old.", "new."))])


def settings(folder):
    events = orders_and_closings()
    till = events.query("event_type == 'order'").iloc[::4].assign(customer_id=TILL)
    events = pd.concat([events, till])
    events = events[events["event_at"] < SHUT[0]]
    opt_outs = pd.DataFrame({"customer_id": ["c1", "c1", "C2", "c003", "a prospect", None]})
    return {
        "churn_events": saved(events, folder / "events.parquet"),
        "churn_customers": saved(customer_history(events), folder / "customers.csv"),
        "churn_do_not_contact": saved(opt_outs, folder / "opt_outs.parquet"),
        "churn_static_attributes": ["seats"],
        "churn_closing_event_types": ["closed"],
        "churn_closures": [SHUT],
        "churn_as_of": AS_OF,
        "churn_segment": "country",
        "churn_capacity": CAPACITY,
        "churn_list_columns": ["Email", "Phone", "Owner"],
        "churn_list_filter": "consent = 'yes' and seats > 2 -- no free accounts",
    }
