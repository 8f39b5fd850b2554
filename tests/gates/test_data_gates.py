"""Stray dates, outages and histories that cannot be learned from."""

import numpy as np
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
    findings = sandbox.read("gate_churn__history", "subject not in ('windows', 'churn_value_days')")
    assert "Left out 2 rows" in findings["message"].item()


def test_an_outage_at_the_end_fails_and_names_the_days(gate):
    events = steady_log(keep=quiet_between("2024-03-18", LAST_DAY))
    (finding,) = gate(events).read("gate_churn__volume").to_dict("records")

    assert finding["severity"] == "error"
    assert "From 2024-03-18 to 2024-03-30" in finding["message"]
    assert "set churn_as_of to 2024-03-18" in finding["message"]


@pytest.mark.parametrize("last", [LAST_DAY, "2024-03-25"], ids=["ongoing", "just over"])
def test_an_outage_before_an_as_of_date_set_by_hand_stops_too(events_build, last):
    events = steady_log(keep=quiet_between("2024-03-11", last))
    findings = Sandbox(events_build, base_churn__events=events).read("gate_churn__volume")

    assert findings["severity"].tolist() == ["error"]


def test_an_earlier_outage_spoils_no_window(gate):
    sandbox = gate(steady_log(days=400, keep=quiet_between("2024-01-02", "2024-01-30")))
    snapshots = sandbox.read("int_churn__calendar")["snapshot_date"]

    assert sandbox.read("gate_churn__volume")["severity"].tolist() == ["note"]
    assert len(snapshots) == 9
    assert not snapshots.between("2023-12-07", "2024-02-23").any()


def test_an_outage_that_leaves_too_little_history_is_named(gate):
    events = steady_log(days=130, keep=quiet_between("2024-01-02", "2024-01-30"))
    (message,) = gate(events).read("gate_churn__history", "severity = 'error'")["message"]

    assert "lacks most of its activity from 2024-01-02 to 2024-01-30" in message


def test_a_declared_closure_is_quiet_and_makes_nobody_look_silent(shop_build):
    snapshots = shop_build.marts("from churn_snapshots").set_index("split")
    live = shop_build.warehouse("from churn_examples where split = 'live'")

    assert "Warning" not in shop_build.log
    assert str(snapshots.loc["test", "label_until_date"]) < "2024-03-15"
    assert live["recency_days"].min() == 1


def test_the_last_visit_is_found_among_those_of_a_closure(shop_build):
    days = pd.date_range("2024-03-12", "2024-03-20")
    visits = pd.DataFrame({"customer_id": "late", "event_at": days, "amount": days.day})
    sandbox = Sandbox(shop_build, base_churn__events=pd.concat([event_log(200), visits]))

    (spent,) = sandbox.read("churn_examples", "customer_id = 'late'")["spend_last_day"]
    assert spent == 20


def two_feeds(until, renamed=False):
    events = steady_log()
    is_app = events["customer_id"] % 2 == 0
    is_late = is_app & (events["event_at"] >= until)
    events = events.assign(event_type=np.select([is_late, is_app], ["mobile", "app"], "web"))
    return events if renamed else events[~is_late]


def test_one_feed_that_stops_is_named(messy_build):
    findings = Sandbox(messy_build, base_churn__events=two_feeds("2024-03-10"))
    (finding,) = findings.read("gate_churn__volume").to_dict("records")

    assert finding["severity"] == "error"
    assert "From 2024-03-10 to 2024-03-31" in finding["message"]
    assert "usual app events" in finding["message"]


def test_a_type_that_was_renamed_long_ago_is_no_outage(messy_build):
    sandbox = Sandbox(messy_build, base_churn__events=two_feeds("2023-11-01", renamed=True))
    assert sandbox.read("gate_churn__volume").empty


def test_most_customers_going_silent_for_weeks_is_an_outage(gate):
    events = steady_log(
        keep=lambda rows: (rows["event_at"] < "2024-03-10") | (rows["customer_id"] < 25)
    )
    (message,) = gate(events).read("gate_churn__volume", "severity = 'error'")["message"]

    assert "From 2024-03-10 to 2024-03-30" in message


@pytest.mark.parametrize("since", ["2024-01-20", "2024-03-29"])
def test_amounts_that_turn_to_cents_stop(gate, since):
    events = steady_log()
    events["amount"] = np.where(events["event_at"] < since, 12.5, 1250)
    (message,) = gate(events).read("gate_churn__volume")["message"]

    assert "The usual amount goes from 12.5 to" in message


def test_the_headline_says_how_old_the_data_is(events_build):
    age = (events_build.one("from churn_run")["built_at"] - LAST_DAY).days
    assert f"The newest row is from 2024-03-31, and is {age:,} days old" in events_build.log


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
