"""The rules of time in plain Python, one customer at a time. It shares nothing with the SQL."""

from collections import Counter, defaultdict
from hashlib import md5
from itertools import pairwise
from statistics import mean, pstdev

import pandas as pd

DAY = pd.Timedelta(days=1)


def examples(
    events, snapshot, as_of, *, active=30, horizon=30, late=0, blind=0, passive=(), more=None
):
    """The population at `snapshot`, indexed by customer, with labels and features.

    `more` gives further features, from a customer's past events.
    """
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
            rows[customer] |= _activity(past, horizon) | _spend(past)
            rows[customer] |= more(past) if more else _types(past)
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
        "active_quarters_12": len({(age - 1) // 91 for age in ages if age <= 1092}),
        "active_days_prior_14": sum(14 < age <= 28 for age in ages),
        "active_days_per_month": len(ages) / (ages[-1] / 30 + 1),
        "active_days_year_ago": (
            sum(0 <= 364 - age < horizon for age in ages) if ages[-1] >= 364 else None
        ),
        "trend_14": sum(age <= 14 for age in ages) - sum(14 < age <= 28 for age in ages),
        "event_count_per_active_day": mean(events_by_age.values()),
        "earlier_silences": sum(gap > horizon for gap in gaps),
        "gap_mean_days": mean(gaps) if gaps else None,
        "gap_max_days": max(gaps, default=None),
        "gap_last_days": gaps[0] if gaps else None,
        "gap_variation": pstdev(gaps) / mean(gaps) if gaps else None,
        "overdue_ratio": ages[0] / mean(gaps) if gaps else None,
        "overdue_max_ratio": ages[0] / max(gaps) if gaps else None,
        "silence_share": mean(gap > horizon for gap in gaps) if gaps else None,
        "second_recency_days": ages[1] if gaps else None,
    }
    for days in [7, 14, 30, 60, 90, 180, 365]:
        features[f"active_days_{days}"] = sum(age <= days for age in ages)
    for half_life in [7, 30, 90, 365]:
        features[f"decayed_days_{half_life}"] = sum(0.5 ** (age / half_life) for age in ages)
    return features | {"trend_long": features["decayed_days_30"] / features["decayed_days_365"]}


def _spend(past):
    amounts = [(event["age"], event["amount"]) for event in past if has(event, "amount")]
    if not amounts:
        return {}
    features = {
        f"spend_{days}": sum(amount for age, amount in amounts if age <= days)
        for days in [30, 90, 365]
    }
    by_age = Counter()
    for age, amount in amounts:
        by_age[age] += amount
    active_ages = {event["age"] for event in past if event["is_activity"]}
    return features | {
        "spend_total": by_age.total(),
        "spend_per_active_day": by_age.total() / len(active_ages),
        "spend_max_day": max(by_age.values()),
        "spend_last_day": by_age[min(active_ages)],
        "refunds_total": -sum(min(amount, 0) for _, amount in amounts),
    }


def _types(past):
    if "event_type" not in past[0]:
        return {}
    return counts("email", [event for event in past if event["event_type"] == "email"])


def has(event, column):
    return not pd.isna(event.get(column))


def counts(name, events):
    ages = [event["age"] for event in events]
    return {
        f"{name}_count_30": sum(age <= 30 for age in ages),
        f"{name}_count_365": sum(age <= 365 for age in ages),
        f"{name}_recency_days": min(ages, default=None),
    }


def measure(name, past):
    rows = sorted((it["event_at"], it[name], it["age"]) for it in past if has(it, name))
    values = [value for _, value, _ in rows]
    active_days = len({event["age"] for event in past if event["is_activity"]})
    return {
        f"{name}_30": sum(value for _, value, age in rows if age <= 30),
        f"{name}_per_active_day": sum(values) / active_days if values else None,
        f"{name}_latest": values[-1] if values else None,
        f"{name}_mean": mean(values) if values else None,
        f"{name}_change": values[-1] - mean(values[:-1]) if len(values) > 1 else None,
    }


def dimension(name, past, days=120):
    events = [event for event in past if has(event, name) and event["age"] <= days]
    spellings, moments = {}, defaultdict(list)
    for event in sorted(events, key=lambda event: event[name]):
        moments[spellings.setdefault(event[name].lower(), event[name])].append(event["event_at"])
    repeats = [len({moment.date() for moment in one}) > 1 for one in moments.values()]
    digests = sorted(md5(value.encode()).hexdigest()[:8] for value in spellings)
    return {
        f"{name}_breadth": len(moments),
        f"{name}_repeat_share": mean(repeats) if repeats else None,
        f"{name}__favourite": max(
            moments, key=lambda it: (len(moments[it]), max(moments[it]), it), default=None
        ),
        f"{name}__latest": max(
            moments, key=lambda it: (max(moments[it]), len(moments[it]), it), default=None
        ),
        f"{name}__mix": "".join(digests[:100]) or None,
    }


def assert_same(built, expected):
    """Decayed counts are summed from terms rounded to 1e-4, which sets the tolerance."""
    assert sorted(built["customer_id"]) == list(expected.index)
    if len(expected):
        types = {name: "string" if "__" in name else "Float64" for name in expected}
        pd.testing.assert_frame_equal(
            built.set_index("customer_id").loc[expected.index, expected.columns].astype(types),
            expected.astype(types),
            check_index_type=False,
            check_names=False,
            rtol=0,
            atol=5e-3,
        )
