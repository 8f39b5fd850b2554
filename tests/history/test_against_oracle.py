"""Population, labels and features against the oracle: on whole builds, and on drawn logs."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import messy, oracle
from support.logs import AS_OF, event_log
from support.sandbox import Sandbox, snapshot_on

SNAPSHOT = pd.Timestamp("2024-02-20")
MESSY_RULES = {"late": messy.LATE_DAYS, "passive": messy.PASSIVE_TYPES}
quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)

# Mistakes hide on the edges of windows, so most moments are drawn there.
days = st.sampled_from([-366, -365, -31, -30, -14, -7, -1, 0, 29, 30]) | st.integers(-400, 45)
moments = st.builds(
    lambda day, second: SNAPSHOT + pd.Timedelta(days=day, seconds=second),
    days,
    st.sampled_from([0, 1, 86_399]),
)
plain_events = st.fixed_dictionaries(
    {"customer_id": st.sampled_from("abc"), "event_at": moments, "amount": st.integers(-9, 99)}
)
late_events = st.builds(
    lambda event, kind, recorded_at: event | {"event_type": kind, "recorded_at": recorded_at},
    plain_events,
    st.sampled_from(["page view", "page view", "email"]),
    st.none() | moments,
)


def examples_at_snapshot(build, events):
    return Sandbox(
        build,
        base_churn__events=events,
        base_churn__customers=[],
        int_churn__coverage=[{"first_date": "2020-01-01", "as_of_date": AS_OF}],
        int_churn__calendar=snapshot_on(SNAPSHOT),
    ).read("churn_examples")


@quick
@given(events=st.lists(plain_events, min_size=5, max_size=30))
def test_drawn_logs(events_build, events):
    oracle.assert_same(
        examples_at_snapshot(events_build, events), oracle.examples(events, SNAPSHOT, AS_OF)
    )


@quick
@given(events=st.lists(late_events, min_size=5, max_size=30))
def test_drawn_logs_with_late_and_passive_events(messy_build, events):
    events = pd.DataFrame(events).astype({"recorded_at": "datetime64[us]"})
    oracle.assert_same(
        examples_at_snapshot(messy_build, events),
        oracle.examples(events, SNAPSHOT, AS_OF, **MESSY_RULES),
    )


@pytest.mark.parametrize(
    ("fixture", "events", "rules"),
    [("events_build", event_log, {}), ("messy_build", messy.usable_events, MESSY_RULES)],
)
def test_every_example_of_a_build(request, fixture, events, rules):
    built = request.getfixturevalue(fixture).warehouse("from churn_examples")

    assert set(built["split"]) == {"train", "validation", "test", "live"}
    for snapshot, rows in built.groupby("snapshot_date"):
        oracle.assert_same(rows, oracle.examples(events(), snapshot, AS_OF, **rules))


def test_labels_at_more_weekly_snapshots_than_one_word_has_bits(shop_build):
    random = np.random.default_rng(0)
    snapshots = pd.date_range("2021-01-04", periods=130, freq="7D")
    kinds = random.choice(["visit", "closing", "email"], 600, p=[0.7, 0.15, 0.15])
    events = pd.DataFrame(
        {
            "customer_id": random.integers(12, size=len(kinds)).astype(str),
            "event_date": snapshots[0] + pd.to_timedelta(random.integers(940, size=600), "D"),
            "is_activity": kinds == "visit",
            "is_closing": kinds == "closing",
        }
    )
    population = pd.MultiIndex.from_product(
        [events["customer_id"].unique(), snapshots], names=["customer_id", "snapshot_date"]
    )
    labels = Sandbox(
        shop_build,
        int_churn__events=events,
        int_churn__calendar=[snapshot_on(day)[0] for day in snapshots],
        int_churn__population=population.to_frame(),
    ).read("int_churn__labels")
    by_customer = {key: list(own.itertuples()) for key, own in events.groupby("customer_id")}

    assert len(labels) == len(population)
    assert 0.2 < labels["churned"].mean() < 0.8
    for row in labels.itertuples():
        # A closing stands against a visit on its own day.
        in_window = [
            (event.event_date, event.is_closing)
            for event in by_customer[row.customer_id]
            if 0 <= (event.event_date - row.snapshot_date).days < 30
            and (event.is_activity or event.is_closing)
        ]
        assert row.churned == (not in_window or max(in_window)[1])
