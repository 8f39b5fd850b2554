"""Each day's customers, which are counted from bits."""

import numpy as np
import pandas as pd

from support.sandbox import Sandbox


def test_each_day_counts_its_distinct_customers_by_type_and_in_all(messy_build):
    random, size = np.random.default_rng(0), 3000
    events = pd.DataFrame(
        {
            "customer_id": random.integers(40, size=size).astype(str),
            "event_at": pd.Timestamp("1969-11-15") + pd.to_timedelta(random.random(size) * 95, "D"),
            "event_type": random.choice(["page view", "email", None], size),
        }
    )
    days = Sandbox(messy_build, base_churn__events=events).read("int_churn__feed_days")
    events = events.assign(event_date=events["event_at"].dt.floor("D")).fillna("none")
    by_type = days[~days["is_whole_log"]].fillna({"event_type": "none"})
    keys = ["event_date", "event_type"]

    expected = events.groupby(keys)["customer_id"].nunique()
    assert by_type.set_index(keys)["customers"].to_dict() == expected.to_dict()
    expected = (
        events[events["event_type"] != "email"].groupby("event_date")["customer_id"].nunique()
    )
    in_all = days[days["is_whole_log"]].set_index("event_date")["customers"]
    assert in_all.to_dict() == expected.to_dict()
