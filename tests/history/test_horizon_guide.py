import pandas as pd
import pytest

from support import oracle
from support.logs import AS_OF, event_log
from support.sandbox import Sandbox


def test_each_horizon_has_the_oracles_churn_and_return_rates(events_build):
    events = event_log()
    last_seen = events.groupby("customer_id")["event_at"].max()
    guide = events_build.marts("from churn_horizon_guide")

    assert guide["horizon_days"].tolist() == [7, 14, 30, 60]
    for row in guide.itertuples():
        churned = oracle.examples(events, row.snapshot_date, AS_OF, horizon=row.horizon_days)[
            "churned"
        ]
        returned = last_seen[churned.index[churned]] >= pd.Timestamp(row.snapshot_date)
        assert (row.customers, row.churn_rate, row.returned_share) == pytest.approx(
            (len(churned), churned.mean(), returned.mean())
        )


def test_the_gap_share_counts_each_repeat_customer_once(events_build):
    days = event_log().assign(day=lambda log: log["event_at"].dt.floor("D"))
    days = days.drop_duplicates(["customer_id", "day"]).sort_values("day")
    gaps = days.groupby("customer_id")["day"].diff().dt.days.dropna()

    for row in events_build.marts("from churn_horizon_guide").itertuples():
        within = (gaps <= row.horizon_days).groupby(days["customer_id"]).mean()
        assert row.gap_share == pytest.approx(within.mean())


def windows(build, every, history, **tables):
    """Of a log whose customers each come every so many days."""
    first = pd.Timestamp(AS_OF) - pd.Timedelta(days=history)
    rows = [
        {"customer_id": f"c{start}", "event_at": first + pd.Timedelta(days=day), "amount": 1}
        for start in range(every)
        for day in range(start, history, every)
    ]
    coverage = Sandbox(build, base_churn__events=rows, **tables).read("int_churn__coverage")
    return tuple(coverage.iloc[0][["active_days", "horizon_days", "value_days"]])


@pytest.mark.parametrize(
    ("every", "history", "expected"),
    [
        (3, 370, (30, 30, 90)),
        (3, 120, (30, 30, 30)),
        (45, 1100, (60, 60, 365)),
        (100, 800, (180, 180, 180)),
        (100, 370, (90, 90, 90)),
    ],
)
def test_unset_windows_follow_the_gaps_as_far_as_the_history_allows(
    events_build, every, history, expected
):
    assert windows(events_build, every, history) == expected


def test_a_record_holds_the_windows_still(events_build):
    recorded = [{"customer_id": "c0", "snapshot_date": "2024-03-01", "horizon_days": 30}]
    assert windows(events_build, 45, 370, base_churn__recorded_scores=recorded) == (30, 30, 90)
    recorded[0] |= {"active_days": 90, "value_days": 60}
    assert windows(events_build, 45, 370, base_churn__recorded_scores=recorded) == (90, 30, 60)
