"""The rules of time in plain Python, one customer at a time. It shares nothing with the SQL."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean, pstdev

import pandas as pd

DAY = pd.Timedelta(days=1)


def examples(events, snapshot, as_of, *, active=30, horizon=30, late=0, blind=0, passive=()):
    """The population at `snapshot`, indexed by customer, with labels and features."""
    snapshot, as_of = pd.Timestamp(snapshot), pd.Timestamp(as_of)
    by_customer = defaultdict(list)
    for event in pd.DataFrame(events).to_dict("records"):
        recorded_at = event.get("recorded_at")
        known_at = (
            event["event_at"] if pd.isna(recorded_at) else max(event["event_at"], recorded_at)
        )
        if known_at < as_of:
            is_activity = event.get("event_type") not in passive
            by_customer[event["customer_id"]].append(
                event | {"known_at": known_at, "is_activity": is_activity}
            )

    rows = {}
    for customer, history in by_customer.items():
        past = [
            event | {"age": (snapshot - event["event_at"].normalize()).days}
            for event in history
            if event["known_at"] < snapshot - blind * DAY
        ]
        if any(event["is_activity"] and event["age"] <= active for event in past):
            stayed = any(
                event["is_activity"] and snapshot <= event["event_at"] < snapshot + horizon * DAY
                for event in history
            )
            is_final = snapshot + (horizon + late) * DAY <= as_of
            rows[customer] = {"churned": not stayed if is_final else None}
            rows[customer] |= _activity(past, horizon) | _spend(past) | _types(past)
    return pd.DataFrame.from_dict(rows, orient="index").sort_index()


def _activity(past, horizon):
    events_by_age = Counter(event["age"] for event in past if event["is_activity"])
    ages = sorted(events_by_age)
    gaps = [older - newer for newer, older in pairwise(ages)]
    features = {
        "recency_days": ages[0],
        "days_since_first_activity": ages[-1],
        "active_days_total": len(ages),
        "active_weeks_12": len({(age - 1) // 7 for age in ages if age <= 84}),
        "active_months_12": len({(age - 1) // 30 for age in ages if age <= 360}),
        "trend_14": sum(age <= 14 for age in ages) - sum(14 < age <= 28 for age in ages),
        "event_count_per_active_day": mean(events_by_age.values()),
        "earlier_silences": sum(gap > horizon for gap in gaps),
        "gap_mean_days": mean(gaps) if gaps else None,
        "gap_max_days": max(gaps, default=None),
        "gap_last_days": gaps[0] if gaps else None,
        "gap_variation": pstdev(gaps) / mean(gaps) if gaps else None,
        "overdue_ratio": ages[0] / mean(gaps) if gaps else None,
    }
    for days in [7, 14, 30, 60, 90, 180, 365]:
        features[f"active_days_{days}"] = sum(age <= days for age in ages)
    for half_life in [7, 30, 90, 365]:
        features[f"decayed_days_{half_life}"] = sum(0.5 ** (age / half_life) for age in ages)
    return features


def _spend(past):
    amounts = [(event["age"], event["amount"]) for event in past if "amount" in event]
    if not amounts:
        return {}
    features = {
        f"spend_{days}": sum(amount for age, amount in amounts if age <= days)
        for days in [30, 90, 365]
    }
    return features | {
        "spend_total": sum(amount for _, amount in amounts),
        "refunds_total": -sum(min(amount, 0) for _, amount in amounts),
    }


def _types(past):
    if "event_type" not in past[0]:
        return {}
    ages = [event["age"] for event in past if event["event_type"] == "email"]
    return {
        "email_count_30": sum(age <= 30 for age in ages),
        "email_recency_days": min(ages, default=None),
    }


def assert_same(built, expected):
    """Decayed counts are summed from terms rounded to 1e-4, which sets the tolerance."""
    assert sorted(built["customer_id"]) == list(expected.index)
    if len(expected):
        pd.testing.assert_frame_equal(
            built.set_index("customer_id").loc[expected.index, expected.columns].astype("Float64"),
            expected.astype("Float64"),
            check_index_type=False,
            check_names=False,
            rtol=0,
            atol=5e-3,
        )
