"""Whom a row is about, and what it means."""

import pandas as pd
import pytest

from support import shop
from support.builds import dbt
from support.logs import event_log, saved
from support.sandbox import Sandbox, snapshot_on


def errors(sandbox, gate):
    return list(sandbox.read(f"gate_churn__{gate}", "severity = 'error'")["message"])


def test_opt_outs_are_counted(shop_build):
    counts = shop_build.one("from churn_inputs where input_name = 'churn_do_not_contact'")
    names = ["rows_read", "rows_without_id", "duplicate_rows", "ids_matched", "ids_matched_loosely"]

    assert [counts[name] for name in names] == [6, 1, 1, 3, 2]


@pytest.mark.parametrize(("ids", "stops"), [(["CRM-1"], True), ([None], True), ([], False)])
def test_opt_outs_that_name_no_customer_stop(shop_build, ids, stops):
    sandbox = Sandbox(shop_build, base_churn__do_not_contact=[{"customer_id": id} for id in ids])
    assert bool(errors(sandbox, "opt_outs")) == stops


def test_an_id_that_many_share_is_not_listed(shop_build):
    events = event_log()
    events = pd.concat([events, events.iloc[::3].assign(customer_id=shop.TILL)])
    scores = shop_build.warehouse("from int_churn__priced_scores")
    sandbox = Sandbox(shop_build, base_churn__events=events, int_churn__priced_scores=scores)

    assert shop.TILL in set(scores.query("split == 'live'")["customer_id"])
    assert shop.TILL not in set(sandbox.read("int_churn__listed")["customer_id"])
    assert "The id till 1 holds 25%" in " ".join(sandbox.read("gate_churn__events")["message"])


@pytest.mark.parametrize(
    ("change", "stops"),
    [
        ({"amount": 2}, True),
        ({"event_at": "2024-01-02"}, True),
        ({"recorded_at": "2024-01-09"}, False),
    ],
)
def test_rows_that_share_an_event_id_must_be_copies(messy_build, change, stops):
    row = {"customer_id": "c1", "event_id": "e1", "event_at": "2024-01-01", "amount": 1}
    found = errors(Sandbox(messy_build, base_churn__events=[row, row | change]), "events")

    assert ["customer c1 has event_id e1 with" in message for message in found] == [True] * stops


@pytest.mark.parametrize("name", ["cancelled", "email"], ids=["as activity", "as passive"])
def test_a_type_after_which_nobody_returns_stops(messy_build, name):
    events = shop.orders_and_closings().replace({"event_type": {"closed": name}})
    (message,) = errors(Sandbox(messy_build, base_churn__events=events), "events")

    assert f"of type {name}, 0 were ever active" in message


def test_ids_that_change_their_spelling_on_one_day_stop(events_build):
    events = event_log()
    upper = events["customer_id"].str.upper()

    def respelled(where):
        rows = events.assign(customer_id=upper.where(where, events["customer_id"]))
        return errors(Sandbox(events_build, base_churn__events=rows), "events")

    (message,) = respelled(events["event_at"] > "2024-03-10")
    assert "change their spelling" in message
    assert respelled(events.index % 2 == 0) == []


def test_a_closing_is_churn_and_ends_the_population(shop_build):
    rows = [
        ("closed before", "2024-02-10", "order"),
        ("closed before", "2024-02-10 09:00", "closed"),
        ("closed before", "2024-02-10 09:01", "order"),
        ("reopened", "2024-02-10", "closed"),
        ("reopened", "2024-02-20", "order"),
        ("reopened", "2024-03-05", "order"),
        ("closes after", "2024-02-20", "order"),
        ("closes after", "2024-03-02", "order"),
        ("closes after", "2024-03-04", "Closed"),
    ]
    examples = Sandbox(
        shop_build,
        base_churn__events=pd.DataFrame(rows, columns=["customer_id", "event_at", "event_type"]),
        int_churn__coverage=[{"first_date": "2023-01-01", "as_of_date": "2024-05-01"}],
        int_churn__calendar=snapshot_on("2024-03-01"),
    ).read("churn_examples")

    assert examples.set_index("customer_id")["churned"].to_dict() == {
        "reopened": False,
        "closes after": True,
    }


@pytest.fixture(scope="module")
def monthly(tmp_path_factory):
    events = event_log(until="2024-07-20")
    events["event_at"] = events["event_at"].dt.to_period("M").dt.to_timestamp()
    rows = events.groupby(["customer_id", "event_at"], as_index=False)["amount"].sum()
    folder = tmp_path_factory.mktemp("monthly")
    return rows, dbt(folder, {"churn_events": saved(rows, folder / "months.csv")}).check()


@pytest.mark.parametrize("dated", ["first", "last"])
def test_monthly_rows_get_windows_of_whole_months(monthly, dated):
    rows, build = monthly
    shift = pd.offsets.MonthEnd(0) if dated == "last" else pd.Timedelta(0)
    given = rows.assign(event_at=rows["event_at"] + shift)
    examples = Sandbox(build, base_churn__events=given).read("churn_examples")
    active = rows.groupby("event_at")["customer_id"].agg(set)

    assert (
        str(examples["snapshot_date"].max().date())
        == {"first": "2024-07-01", "last": "2024-08-01"}[dated]
    )
    for day, found in examples.groupby("snapshot_date"):
        before = active[day - pd.offsets.MonthBegin()]
        assert set(found["customer_id"]) == before
        assert set(found["active_days_30"]) == {1}
        if found["split"].iloc[0] != "live":
            assert set(found.query("churned")["customer_id"]) == before - active[day]


def test_a_missing_month_is_an_outage(monthly):
    rows, build = monthly
    sandbox = Sandbox(build, base_churn__events=rows[rows["event_at"] != "2024-06-01"])

    (message,) = errors(sandbox, "volume")
    assert "From 2024-06-01 to 2024-06-30" in message
