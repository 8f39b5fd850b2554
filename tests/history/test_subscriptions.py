"""Churn by cancellation: a whole business, then drawn and written rows, judged at 2024-03-01.

The business shows a horizon of 31 days and a grace period of 7, which its SQL then holds.
"""

import re
from itertools import pairwise

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import billing, billing_oracle, oracle
from support.billing import DAY, LATER, RULES, SNAPSHOT, by_customer, examples, rows_of
from support.builds import PROJECT
from support.sandbox import Sandbox


@pytest.fixture(scope="module")
def build(billing_build):
    return billing_build


def test_the_windows_come_from_the_data_and_nothing_warns(build):
    run = build.one("from churn_run")

    assert (run["horizon_days"], run["grace_days"]) == (31, 7)
    assert "The grace period is 7 days, to cover how late renewals come" in build.log
    assert "Warning:" not in build.log


def test_every_example_of_a_build(build):
    built, as_of = build.warehouse("from churn_examples"), build.one("from churn_run")["as_of_date"]
    rows = billing.business()
    events = billing.usage(rows).query("event_type == 'login'")[["customer_id", "event_at"]]

    assert set(built["split"]) == {"train", "validation", "test", "live"}
    for snapshot, found in built.groupby("snapshot_date"):
        billing_oracle.assert_same(found, billing_oracle.examples(rows, snapshot, as_of, **RULES))
        active = oracle.examples(events, snapshot, as_of, active=999, horizon=31)
        active = active[active.index.isin(found["customer_id"])].drop(columns="churned")
        oracle.assert_same(found[found["customer_id"].isin(active.index)], active)


def test_splits_the_backtest_and_the_record_wait_for_the_grace_period(build):
    dates = build.marts("from churn_snapshots").groupby("split")["snapshot_date"].max()
    replay = build.warehouse("from int_churn__backtest_calendar").groupby("split")["snapshot_date"]

    assert set(dates.sort_values().diff().dropna()) == {38 * DAY}
    assert set(replay.max().sort_values().diff().dropna()) == {38 * DAY}
    assert build.one("select distinct late_days, cooldown_days from churn_contacts") == {
        "late_days": 7,
        "cooldown_days": 38,
    }


def test_an_outcome_waits_for_a_late_renewal(build):
    rows = rows_of(
        ("late", "2024-02-29", "2024-03-31"),
        ("late", "2024-04-05", "2024-05-05"),
        ("left", "2024-02-29", "2024-03-31"),
    )
    recorded = {"snapshot_date": SNAPSHOT, "horizon_days": 31, "late_days": 0}

    def outcomes(as_of):
        coverage = {"first_date": "2024-01-01", "as_of_date": as_of, "renewal_wait_days": 7}
        sandbox = Sandbox(
            build,
            base_churn__subscriptions=rows,
            base_churn__recorded_scores=[recorded | {"customer_id": it} for it in ("late", "left")],
            int_churn__coverage=[coverage],
        )
        return sandbox.read("int_churn__outcomes").set_index("customer_id")["churned"].to_dict()

    assert outcomes("2024-04-07") == {}
    assert outcomes("2024-04-08") == {"late": False, "left": True}


def test_notices_and_closed_accounts_are_kept_off_the_list(build):
    as_of, rows = build.one("from churn_run")["as_of_date"], billing.business()
    noticed = rows[(rows["notice_at"] < as_of) & (rows["ended_at"] >= as_of)]
    events = billing.usage(rows)
    closed = set(
        events[(events["event_type"] == "closed") & (events["event_at"] < as_of)].customer_id
    )
    notices = build.marts("from churn_notices").set_index("customer_id")
    scored = set(build.marts("from churn_scores")["customer_id"])
    listed = set(build.marts("from churn_shortlist")["customer_id"])

    assert len(notices) > 5
    assert notices["end_date"].to_dict() == dict(
        zip(noticed["customer_id"], noticed["ended_at"].dt.normalize(), strict=True)
    )
    assert not scored & set(notices.index)
    assert scored & closed
    assert not listed & closed
    assert len(listed) > 0.9 * len(scored)


def test_the_list_shows_each_renewal_date(build):
    listed = build.marts("from churn_shortlist").set_index("customer_id")["renewal_date"]
    rows = billing.business().query("started_at < '2024-03-31'")
    ends = rows.groupby("customer_id")["ended_at"].max().dt.normalize()

    assert listed.to_dict() == ends[listed.index].to_dict()


def test_a_period_that_began_in_a_short_month_is_still_due(build):
    days = ["2024-01-31", "2024-02-29", "2024-03-31"]
    rows = rows_of(*(("X", *period, "pro", 30, None, 1) for period in pairwise(days)))
    (found,) = examples(build, rows, "2024-03-31").to_dict("records")

    assert found["days_to_renewal"] == 0


def test_marts_split_by_term_plan_and_reason(build):
    tested = build.marts("from churn_metrics where is_champion and split = 'test'")
    tested = tested.set_index("segment")
    reasons = build.marts("from churn_end_reasons where split = 'test'").set_index("end_reason")

    assert tested.loc["all", "roc_auc"] > 0.65
    assert tested.loc["not_due", "churners"] == 0
    assert tested.loc["plan: basic", "churn_rate"] > 2 * tested.loc["plan: pro", "churn_rate"]
    assert reasons["is_churn"].to_dict() == {
        "cancelled": True,
        "paused": False,
        "payment_failed": False,
    }
    assert reasons.loc["cancelled", "customers"] == tested.loc["all", "churners"]


# Mistakes hide on the edges: of the snapshot, the horizon and the grace period.
days = st.sampled_from([-92, -60, -31, -30, -29, -1, 0, 1]) | st.integers(-200, 40)
hours = st.sampled_from([0, 0, 0, 13]).map(lambda hours: pd.Timedelta(hours=hours))
lengths = st.sampled_from(
    [*[pd.DateOffset(months=1)] * 4, pd.DateOffset(months=3), 30 * DAY, 7 * DAY, 11 * DAY, None]
)
steps = st.tuples(
    lengths,
    st.sampled_from([0, 0, 0, 0, -4, 1, 7, 8, 45]),
    st.sampled_from(
        [("pro", 30)] * 4 + [("pro", 0), ("pro", 45), ("basic", 10), ("trial", 0), (None, None)]
    ),
    st.sampled_from([None, None, None, 0, 25]),
    st.sampled_from([None, None, "cancelled", "paused"]),
)


@st.composite
def subscriptions(draw, customer):
    start = SNAPSHOT + draw(days) * DAY + draw(hours)
    id, months = (
        draw(st.sampled_from([None, "x", "y"])),
        draw(st.sampled_from([None, None, 0.25, 1, 3])),
    )
    rows = []
    for length, gap, price, warning, reason in draw(st.lists(steps, min_size=1, max_size=5)):
        end = length and start + length
        notice = None if warning is None or not end else end - warning * DAY
        rows.append((customer, start, end, *price, id, months, notice, reason))
        start = (end or start + 20 * DAY) + gap * DAY
    return rows


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(drawn=st.tuples(*(subscriptions(f"c{number % 20}") for number in range(35))))
def test_drawn_billing_rows(build, drawn):
    rows = rows_of(*(row for subscription in drawn for row in subscription))

    billing_oracle.assert_same(
        examples(build, rows), billing_oracle.examples(rows, SNAPSHOT, LATER, **RULES)
    )


def test_who_is_a_customer_and_who_churns(build):
    found = by_customer(
        build,
        ("leaves", "2024-01-01", "2024-03-10", "pro", 30),
        ("stays", "2024-01-01", None, "pro", 30),
        ("no end", "2024-01-01", "1970-01-01", "pro", 30),
        ("far end", "2024-01-01", "9999-12-31", "pro", 30),
        ("changes", "2024-01-01", "2024-03-10", "basic", 10),
        ("changes", "2024-03-10", None, "pro", 30),
        ("late", "2024-01-01", "2024-03-30", "pro", 30),
        ("late", "2024-04-06", None, "pro", 30),
        ("too late", "2024-01-01", "2024-03-30", "pro", 30),
        ("too late", "2024-04-07", None, "pro", 30),
        ("pauses", "2024-01-01", "2024-03-10", "pro", 30, None, None, None, "Paused"),
        ("goes free", "2024-01-01", "2024-03-10", "pro", 30),
        ("goes free", "2024-03-10", None, "starter", 0),
        ("free month", "2024-01-01", "2024-03-10", "pro", 30),
        ("free month", "2024-03-10", "2024-04-10", "pro", 0),
        ("ad-free", "2024-01-01", None, "ad-free"),
        ("free", "2024-01-01", None, "Free"),
        ("trial", "2024-02-25", "2024-03-10", "pro trial", 30),
        ("just ended", "2024-01-01", "2024-02-29", "pro", 30),
        ("notice", "2024-01-01", "2024-03-10", "pro", 30, None, None, "2024-02-29"),
        ("drops add-on", "2024-01-01", None, "pro", 30),
        ("drops add-on", "2024-01-01", "2024-03-10", "storage", 4, None, None, "2024-02-29"),
    )

    assert set(found.index[found["churned"]]) == {"leaves", "too late", "goes free"}
    assert set(found.index[~found["churned"]]) == {
        *("stays", "no end", "far end", "changes", "late", "pauses", "ad-free", "drops add-on"),
        "free month",
    }
    assert (
        len(found.loc[["leaves", "stays", "pauses"]].drop(columns="churned").drop_duplicates()) == 1
    )


def test_lines_side_by_side_are_no_changes(build):
    months = list(pd.date_range("2023-12-10", periods=4, freq=pd.DateOffset(months=1)))
    lines = [
        ("add-on", "base", 20, None, 0),
        ("add-on", "storage", 4, None, 9),
        ("unnamed", None, 20, None, 0),
        ("unnamed", None, 4, None, 9),
        ("twice", "base", 20, "a", 0),
        ("twice", "base", 20, "b", 0),
    ]
    found = by_customer(
        build,
        *(
            (name, start + shift * DAY, end + shift * DAY, plan, amount, id)
            for name, plan, amount, id, shift in lines
            for start, end in pairwise(months)
        ),
    )

    assert found["monthly_amount"].to_dict() == {"add-on": 24, "unnamed": 24, "twice": 40}
    assert not found[["plan_changes", "upgrades", "downgrades"]].any(axis=None)
    assert found.loc["add-on", ["subscription_plan", "days_to_renewal"]].tolist() == ["base", 9]


def test_earlier_trials_upgrades_and_lapses_are_features(build):
    row = by_customer(
        build,
        ("X", "2023-05-18", "2023-06-01", "trial", 0),
        ("X", "2023-06-01", "2023-09-01", "basic", 10),
        ("X", "2024-01-01", "2024-02-01", "basic", 10),
        ("X", "2024-02-01", None, "pro", 30, None, 12),
    ).loc["X"]
    expected = {
        "tenure_days": 288,
        "days_subscribed_unbroken": 60,
        "earlier_lapses": 1,
        "plan_changes": 1,
        "upgrades": 1,
        "days_since_plan_change": 29,
        "monthly_amount": 30,
        "days_to_renewal": 337,
        "is_due": False,
    }

    assert row[list(expected)].to_dict() == expected


@pytest.mark.parametrize(
    ("honest", "leaky", "feature"),
    [
        ("plan_terms.known_date < snapshots.cutoff_date", "true", "days_to_renewal"),
        (
            "case when subscriptions.ended_at < population.cutoff_date then",
            "case when subscriptions.plan = 'storage' or subscriptions.ended_at < cutoff_date then",
            "monthly_amount",
        ),
    ],
)
def test_the_replay_catches_what_was_unknown_at_the_snapshot(build, honest, leaky, feature):
    sandbox = Sandbox(build, "churn_examples", "int_churn__cohort", "int_churn__calendar")
    replay = sandbox.compiled["int_churn__replayed_features"]
    assert honest in replay
    sandbox.compiled["int_churn__replayed_features"] = replay.replace(honest, leaky)
    found = sandbox.read("gate_churn__feature_replay", "message like '%leaks the future%'")

    assert feature in set(found["subject"])


STRIPE = """
    create table prices as from (values
        ('monthly', 'app', 'month', 1, 'licensed'), ('yearly', 'app', 'year', 1, 'licensed'),
        ('calls', 'api', 'month', 1, 'metered')
    ) as t(id, product, recurring_interval, recurring_interval_count, recurring_usage_type);

    create table subscriptions as from (values
        ('cut short', 'canceled', timestamp '2024-03-05', timestamp '2024-03-05', null),
        ('notice', 'canceled', '2024-02-20', '2024-03-10', 'cancellation_requested'),
        ('never paid', 'incomplete_expired', null, '2024-03-01 12:00:00', null),
        ('trial', 'active', null, null, null),
        ('due', 'active', null, null, null),
        ('paused', 'active', null, null, null)
    ) as t(id, status, canceled_at, ended_at, cancellation_details_reason);
    alter table subscriptions add column customer varchar;
    update subscriptions set customer = id;

    create table invoice_lines as from (values
        (1, 'cut short', 'yearly', 24000, timestamp '2023-09-01', timestamp '2024-09-01', false),
        (2, 'notice', 'monthly', 3000, '2024-02-10', '2024-03-10', false),
        (3, 'never paid', 'monthly', 3000, '2024-02-29 13:00:00', '2024-03-29 13:00:00', false),
        (4, 'trial', 'monthly', 0, '2024-02-25', '2024-03-10', false),
        (5, 'due', 'yearly', 24000, '2023-03-20', '2024-03-20', false),
        (6, 'due', 'yearly', 24000, '2024-03-20', '2025-03-20', false),
        (7, 'due', 'yearly', 900, '2024-02-01', '2024-03-20', true),
        (8, 'due', 'calls', 700, '2024-02-20', '2024-03-20', false),
        (9, 'paused', 'monthly', 3000, '2024-02-10', '2024-03-10', false),
        (10, 'paused', 'monthly', 3000, '2024-05-10', '2024-06-10', false)
    ) as t(
        id, parent_subscription_item_details_subscription, pricing_price_details_price, amount,
        period_start, period_end, parent_subscription_item_details_proration
    );
"""


def test_the_staging_model_for_stripe(build):
    model = (PROJECT / "examples" / "stripe" / "stg_stripe__billing.sql").read_text()
    with duckdb.connect() as stripe:
        stripe.execute(STRIPE)
        rows = stripe.sql(re.sub(r"{{ source\('stripe', '(\w+)'\) }}", r"main.\1", model)).df()
    found = examples(build, rows[billing.COLUMNS]).set_index("customer_id")

    assert found[["churned", "monthly_amount", "days_to_renewal"]].T.to_dict("list") == {
        "cut short": [True, 20, 184],
        "due": [False, 20, 19],
        "paused": [False, 30, 9],
    }
