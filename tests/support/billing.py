"""Seeded billing rows, exported at AS_OF."""

import numpy as np
import pandas as pd

from support.builds import dbt
from support.logs import AS_OF, saved
from support.sandbox import Sandbox, snapshot_on

DAY = pd.Timedelta(days=1)
EXPORT = pd.Timestamp(AS_OF)
TIMES = dict.fromkeys(["started_at", "ended_at", "notice_at"], "datetime64[us]")
COLUMNS = [
    *("customer_id", "started_at", "ended_at", "plan", "monthly_amount"),
    *("subscription_id", "term_months", "notice_at", "end_reason"),
]
IGNORED = ["paused", "payment_failed"]
PRICES = {"basic": 10, "pro": 30, "team": 50}
SNAPSHOT, LATER = pd.Timestamp("2024-03-01"), "2024-06-01"
RULES = {"horizon": 31, "grace": 7, "ignored": IGNORED}


def rows_of(*rows):
    """Tuples in the order of COLUMNS, as far as each goes."""
    named = [dict(zip(COLUMNS, row, strict=False)) for row in rows]
    return pd.DataFrame(named, columns=COLUMNS).astype(TIMES)


def examples(build, rows, snapshot=SNAPSHOT):
    """What the business's build makes of other rows."""
    return Sandbox(
        build,
        base_churn__subscriptions=rows,
        base_churn__events=[],
        int_churn__coverage=[{"first_date": "2020-01-01", "as_of_date": LATER}],
        int_churn__calendar=[snapshot_on(snapshot)[0] | {"horizon_days": RULES["horizon"]}],
    ).read("churn_examples")


def by_customer(build, *rows):
    return examples(build, rows_of(*rows)).set_index("customer_id")


def business(customers=900):
    """Trials, monthly and quarterly terms, add-ons, upgrades, late renewals, pauses and notice."""
    random = np.random.default_rng(0)
    rows = [row for number in range(customers) for row in _account(random, number)]
    billing = rows_of(*rows).query("started_at < @EXPORT")
    return billing.assign(
        notice_at=billing["notice_at"].where(billing["notice_at"] < EXPORT),
        end_reason=billing["end_reason"].where(billing["ended_at"] < EXPORT),
    )


def _account(random, number):
    name, plan = f"s{number}", list(PRICES)[number % 3]
    months = 3 if number % 6 == 2 else 1
    start = EXPORT - pd.Timedelta(hours=random.integers(1, 24 * 190))
    if number % 4 == 0:
        yield name, start, start + 7 * DAY, "trial", 0, name
        start += 7 * DAY
        if random.random() < 0.3:
            return
    while start < EXPORT:
        end = start + pd.DateOffset(months=months)
        leaving = 0.4 if plan == "basic" else 0.08
        reason = random.choice(
            ["cancelled", "payment_failed", "paused", None], p=[leaving, 0.02, 0.02, 0.96 - leaving]
        )
        notice = end - int(random.integers(20)) * DAY if reason == "cancelled" else None
        stated = months if number % 5 == 0 else None
        priced = (None, None) if number % 22 == 1 else (plan, PRICES[plan])
        yield name, start, end, *priced, name, stated, notice, reason
        if number % 7 == 0:
            yield name, start, end, "storage", 4, f"{name} storage"
        if reason in ("cancelled", "payment_failed"):
            return
        late_days = random.integers(2, 6) if random.random() < 0.15 else 0
        start = end + int(60 if reason else late_days) * DAY
        plan = "pro" if plan == "basic" and random.random() < 0.2 else plan


def usage(billing):
    """A few logins in each row's time. Every 25th customer's last word is a closing."""
    random = np.random.default_rng(0)
    periods = billing.loc[billing.index.repeat(3)].reset_index(drop=True)
    lengths = periods["ended_at"].clip(upper=EXPORT) - periods["started_at"]
    moments = (periods["started_at"] + lengths * random.random(len(periods))).dt.floor("s")
    events = periods[["customer_id"]].assign(event_at=moments, event_type="login")
    last = events.sort_values("event_at").drop_duplicates("customer_id", keep="last")
    closings = last[last["customer_id"].str[1:].astype(int) % 25 == 0]
    return pd.concat([events, closings.assign(event_type="closed")], ignore_index=True)


def business_settings(folder, customers=900):
    billing = business(customers).assign(line=lambda rows: rows.index)
    return {
        "churn_subscriptions": saved(billing, folder / "billing.parquet"),
        "churn_events": saved(usage(billing), folder / "usage.parquet"),
        "churn_closing_event_types": ["closed"],
        "churn_ignored_end_reasons": IGNORED,
    }


def business_build(folder):
    settings = {"churn_record": True, "churn_backtest_snapshots": 1, "churn_capacity": 1000}
    settings |= {"churn_margin": 0.8, "churn_save_rate": 0.3}
    return dbt(folder, business_settings(folder) | settings)


def periods(customers=1500, *, late=(0, 0), until=lambda number: EXPORT):
    """Periods of 30 days. After each, 5% leave. A fifth of renewals are `late` days late."""
    random = np.random.default_rng(1)
    rows = []
    for number in range(customers):
        start = EXPORT - int(random.integers(1, 400)) * DAY
        while start < until(number):
            rows.append((f"p{number}", start, start + 30 * DAY, "base", 20))
            if random.random() < 0.05:
                break
            start += int(30 + random.integers(late[0], late[1] + 1) * (random.random() < 0.2)) * DAY
    return rows_of(*rows)


def calendar_periods(months, customers=600):
    """Everyone is billed on the 1st, up to April's, and a period ends on its last day."""
    random = np.random.default_rng(2)
    firsts = pd.date_range(end=AS_OF, periods=12, freq=f"{months}MS")
    return rows_of(
        *(
            (f"m{number}", first, first + pd.DateOffset(months=months) - DAY, "base", 20)
            for number, joined in enumerate(random.integers(0, 12, customers))
            for first in firsts[joined : joined + random.geometric(0.1)]
        )
    )


def memberships(customers=1500):
    """One row per member, with no end for those who are still there."""
    random = np.random.default_rng(3)
    starts = EXPORT - pd.to_timedelta(random.integers(1, 400, customers), unit="D")
    ends = starts + pd.to_timedelta(1 + random.exponential(200, customers).astype(int), unit="D")
    plans = random.choice(["base", "pro"], customers)
    names = [f"w{number}" for number in range(customers)]
    return rows_of(
        *zip(names, starts, ends.where(ends < EXPORT), plans, [20] * customers, strict=True)
    )
