"""A business with two lists behind it, one in each record format, and offers of known effect.

The default offer saves 60% of churners on the basic plan and nobody else. A call brings back half
of all churners, for one order of 1.00. A voucher has never been tried.
"""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.special import expit

from churn_ml.record.layout import BUILD_KEY, FORMATS, SETTINGS_KEY, VERSION_KEY
from support.logs import AS_OF, event_log, saved

HORIZON, CONTROL_SHARE, BUDGET = 14, 0.3, 500
FIRST_LIST, SECOND_LIST = pd.Timestamp("2024-01-08"), pd.Timestamp("2024-02-19")
VOUCHER = 'Bob\'s "10%"'
OFFERS = [
    {"name": "default", "offer_cost": 2},
    {"name": "call", "contact_cost": 6},
    {"name": VOUCHER, "save_rate": 0.02, "discount": 0.1},
]


def plans_of(ids):
    return np.where(pd.Series(ids).str[1:].astype(int) % 2, "basic", "plus")


def drawn_list(events, day, chances, random):
    """Everyone active in the last month. `chances` gives the chances of each offer, by risk."""
    last = events[events["event_at"] < day].groupby("customer_id")["event_at"].max()
    silence = (day - last).dt.days.loc[lambda days: days < 30]
    risks = expit(silence.to_numpy() / 6 - 1.5)
    lots = [chances(risk) for risk in risks]
    offers = [random.choice([*lot, None], p=[*lot.values(), CONTROL_SHARE]) for lot in lots]
    listings = pd.DataFrame({"customer_id": silence.index, "churn_probability": risks})
    return listings.assign(
        snapshot_date=day.date(),
        offer=offers,
        offer_chances=list(map(json.dumps, lots)),
        arm=["contact" if offer else "control" for offer in offers],
        priority=range(1, len(offers) + 1),
        horizon_days=HORIZON,
        late_days=0,
        control_share=CONTROL_SHARE,
        offer_cost=2.0,
        contact_cost=1.0,
        discount=0.0,
    )


def with_saves(events, listings, day, random):
    """Those whom the default offer saves go on to spend as those who stayed do."""
    age = (events["event_at"] - day).dt.days
    has_stayed = listings["customer_id"].isin(events["customer_id"][age.between(0, HORIZON - 1)])
    leaving = listings[~has_stayed].assign(luck=random.random((~has_stayed).sum()))
    is_basic = plans_of(leaving["customer_id"]) == "basic"
    kept = leaving[is_basic & (leaving["offer"] == "default") & (leaving["luck"] < 0.6)]
    called = leaving[(leaving["offer"] == "call") & (leaving["luck"] < 0.5)]

    twins = kept[["customer_id"]].assign(
        twin=random.choice(listings["customer_id"][has_stayed], len(kept))
    )
    copied = twins.merge(events[age >= 0].rename(columns={"customer_id": "twin"}))
    token = called[["customer_id"]].assign(event_at=day + pd.Timedelta(days=2), amount=1.0)
    return pd.concat([events, copied.drop(columns="twin"), token], ignore_index=True)


def write_entry(listings, folder, version):
    schema = FORMATS[version]
    columns = {name: listings.get(name, [None] * len(listings)) for name in schema.names}
    metadata = {VERSION_KEY: str(version), BUILD_KEY: "simulated", SETTINGS_KEY: "{}"}
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{listings['snapshot_date'].iloc[0]}.parquet"
    pq.write_table(pa.table(columns, schema.with_metadata(metadata)), path)


def calls_for_the_risky(risk):
    return {"call": 0.5, "default": 0.2} if risk > 0.4 else {"call": 0.2, "default": 0.5}


def settings(folder):
    random, events = np.random.default_rng(0), event_log(4500)
    lists = [(FIRST_LIST, lambda risk: {"default": 0.7}), (SECOND_LIST, calls_for_the_risky)]
    for version, (day, chances) in enumerate(lists, 1):
        listings = drawn_list(events, day, chances, random)
        write_entry(listings, folder / "record", version)
        events = with_saves(events, listings, day, random)
    ids = events["customer_id"].unique()
    customers = pd.DataFrame({"customer_id": ids, "plan": plans_of(ids)})
    saved(events, folder / "events.parquet")
    saved(customers, folder / "customers.parquet")
    return settings_in(folder)


def settings_in(folder):
    return {
        "churn_events": str(folder / "events.parquet"),
        "churn_customers": str(folder / "customers.parquet"),
        "churn_static_attributes": ["plan"],
        "churn_segment": "plan",
        "churn_as_of": AS_OF,
        "churn_horizon_days": HORIZON,
        "churn_active_days": 30,
        "churn_margin": 0.5,
        "churn_save_rate": 0.3,
        "churn_contact_cost": 1,
        "churn_offers": OFFERS,
        "churn_budget": BUDGET,
        "churn_capacity": 300,
        "churn_control_share": CONTROL_SHARE,
        "churn_record": True,
    }
