"""Stray dates, outages and histories that cannot be learned from."""

import pandas as pd
import pytest

from support.builds import dbt
from support.logs import event_log, saved
from support.sandbox import Sandbox

LAST_DAY = pd.Timestamp("2024-03-31")


@pytest.fixture
def gate(demo_build):
    """The demo sets no as-of date, so its SQL finds one."""

    def on(events):
        return Sandbox(demo_build, base_churn__events=events, base_churn__customers=[])

    return on


def steady_log(days=250, keep=lambda events: events["event_at"].notna()):
    grid = [range(100), pd.date_range(end=LAST_DAY, periods=days)]
    events = pd.MultiIndex.from_product(grid, names=["customer_id", "event_at"]).to_frame(False)
    return events[keep(events)]


def quiet_between(first, last):
    return lambda events: ~events["event_at"].between(first, last) | (events["customer_id"] == 0)


def test_stray_dates_move_no_snapshot(gate):
    strays = pd.DataFrame({"customer_id": 1, "event_at": pd.to_datetime(["1970", "2099"])})
    sandbox = gate(pd.concat([steady_log(), strays]))
    calendar = sandbox.read("int_churn__calendar").set_index("snapshot_date")["split"]
    clean = gate(steady_log()).read("int_churn__calendar").set_index("snapshot_date")["split"]

    assert calendar.to_dict() == clean.to_dict()
    assert calendar.sort_index().tail(4).rename(lambda day: f"{day:%b %d}").to_dict() == {
        "Jan 01": "train",
        "Jan 31": "validation",
        "Mar 01": "test",
        "Mar 31": "live",
    }
    assert "Left out 2 rows" in sandbox.read("gate_churn__history")["message"].item()


def test_an_outage_at_the_end_fails_and_names_the_days(gate):
    events = steady_log(keep=quiet_between("2024-03-18", LAST_DAY))
    (finding,) = gate(events).read("gate_churn__volume").to_dict("records")

    assert finding["severity"] == "error"
    assert "From 2024-03-18 to 2024-03-30" in finding["message"]
    assert "set churn_as_of to 2024-03-18" in finding["message"]


def test_an_outage_before_an_as_of_date_set_by_hand_only_warns(events_build):
    events = steady_log(keep=quiet_between("2024-03-18", LAST_DAY))
    findings = Sandbox(events_build, base_churn__events=events).read("gate_churn__volume")

    assert findings["severity"].tolist() == ["warning"]


def test_an_earlier_closure_only_warns(gate):
    events = steady_log(keep=quiet_between("2023-12-23", "2024-01-03"))

    assert gate(events).read("gate_churn__volume")["severity"].tolist() == ["warning"]


def test_weekends_and_a_long_weekend_are_no_outage(gate):
    events = steady_log(keep=quiet_between("2024-03-28", LAST_DAY))
    weekdays = events[(events["event_at"].dt.day_of_week < 5) | (events["event_at"] == LAST_DAY)]

    assert gate(weekdays).read("gate_churn__volume").empty


def test_a_log_without_churners_says_so(gate):
    messages = gate(steady_log()).read("gate_churn__examples")["message"]

    assert any("The train rows hold no churners" in message for message in messages)
    assert all("churn_horizon_days" in message for message in messages)


def test_a_log_with_only_churners_says_so(gate):
    events = steady_log().assign(customer_id=lambda rows: range(len(rows)))
    messages = gate(events.iloc[::20]).read("gate_churn__examples")["message"]

    assert any("The train rows hold only churners" in message for message in messages)


def test_too_short_a_history_fails_before_any_feature(tmp_path):
    events = saved(event_log(until="2023-10-15"), tmp_path / "events.parquet")
    build = dbt(tmp_path, {"churn_events": events})

    assert build.failed_gates == {"history"}
    assert "need 105 days before the as-of date, and the data has 74" in build.log
    assert build.statuses["int_churn__features"] == "skipped"
