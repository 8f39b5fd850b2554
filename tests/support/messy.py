"""One log with everything that real ones hold, so that a single build answers many tests."""

import numpy as np
import pandas as pd

from support.logs import AS_OF, FIRST_DAY, event_log, saved

ODD_TYPES = ["page:view", "page view", "Page View", "it's,[x]", "{{ x }}"]
ODD_IDS = ["007", "7", "9007199254740993", "=1+1"]
PASSIVE_TYPES = ["email", "never sent"]
LATE_DAYS = 3
ROWS_WITHOUT_ID = 2500
REPEATED_ROWS = 40


def usable_events():
    events = event_log(seed=1)
    random = np.random.default_rng(1)
    lags = random.choice([0, 1, 2, 9], len(events), p=[0.7, 0.15, 0.1, 0.05])
    still_active = events[events["event_at"] > "2024-03-15"]["customer_id"].value_counts().index
    return events.assign(
        customer_id=events["customer_id"].replace(dict(zip(still_active, ODD_IDS, strict=False))),
        amount=events["amount"] * random.choice([1, -1], len(events), p=[0.95, 0.05]),
        event_type=random.choice([*ODD_TYPES, "email"], len(events)),
        event_id=[f"e{number}" for number in range(len(events))],
        recorded_at=events["event_at"] + pd.to_timedelta(lags, unit="D"),
        items=random.integers(1, 5, len(events)),
    )


def events_file():
    events = usable_events()
    strays = events.head(2).assign(
        event_id=["s1", "s2"], event_at=pd.to_datetime(["1970-01-01", "2099-01-01"])
    )
    anonymous = events.head(ROWS_WITHOUT_ID).assign(customer_id=None)
    return pd.concat([events, events.tail(REPEATED_ROWS), strays, anonymous])


def customer_history():
    """Everyone changes tier once. The columns are named as in a dbt snapshot."""
    ids = usable_events()["customer_id"].unique()
    random = np.random.default_rng(2)
    changed_at = FIRST_DAY + pd.to_timedelta(random.integers(1, 300, len(ids)), unit="D")
    customers = pd.DataFrame(
        {"customer_id": ids, "country": random.choice(["NA", "DE"], len(ids)), "fax": None}
    ).assign(planet="Earth")
    return pd.concat(
        [
            customers.assign(
                tier="basic",
                is_current_row=False,
                dbt_valid_from=FIRST_DAY,
                dbt_valid_to=changed_at,
            ),
            customers.assign(tier="pro", is_current_row=True, dbt_valid_from=changed_at),
        ]
    )


def settings(folder):
    return {
        "churn_events": saved(events_file(), folder / "events.csv"),
        "churn_events_columns": {"measures": ["items"]},
        "churn_customers": saved(customer_history(), folder / "customers.csv"),
        "churn_passive_event_types": PASSIVE_TYPES,
        "churn_late_days": LATE_DAYS,
        "churn_as_of": AS_OF,
        "churn_capacity": 1000,
    }
