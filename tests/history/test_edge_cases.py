"""Customers on the edges of the rules of time. The snapshot is 2024-03-01; A and H are 30."""

import pandas as pd
import pytest

from support.sandbox import Sandbox, snapshot_on


@pytest.fixture
def examples(messy_build):
    def of(*rows, customers=(), as_of="2024-05-01"):
        columns = ["customer_id", "event_at", "recorded_at", "amount", "event_id"]
        sandbox = Sandbox(
            messy_build,
            base_churn__events=[dict(zip(columns, row, strict=False)) for row in rows],
            base_churn__customers=list(customers),
            int_churn__coverage=[{"first_date": "2023-01-01", "as_of_date": as_of}],
            int_churn__calendar=snapshot_on("2024-03-01"),
        )
        return sandbox.read("churn_examples").set_index("customer_id")

    return of


def test_the_label_window_holds_its_first_instant_and_not_its_last(examples):
    rows = examples(
        ("X", "2024-02-20"), ("X", "2024-03-01 00:00"), ("Y", "2024-02-20"), ("Y", "2024-03-31")
    )

    assert rows["active_days_total"].to_dict() == {"X": 1, "Y": 1}
    assert rows["churned"].to_dict() == {"X": False, "Y": True}


def test_an_event_recorded_after_the_snapshot_changes_no_feature(examples):
    on_time = ("X", "2024-02-20", "2024-02-20")
    rows = examples(on_time, ("X", "2024-02-28", "2024-03-03"))

    assert rows.loc["X", ["active_days_total", "recency_days"]].tolist() == [1, 10]
    pd.testing.assert_frame_equal(rows, examples(on_time))


def test_a_late_event_changes_the_label_once_it_is_recorded(examples):
    events = [("X", "2024-02-20"), ("X", "2024-03-10", "2024-04-20")]

    assert examples(*events, as_of="2024-04-10").loc["X", "churned"]
    assert not examples(*events, as_of="2024-04-21").loc["X", "churned"]


def test_only_a_repeated_event_id_is_a_duplicate(examples):
    moment = "2024-02-20 10:00:00"
    first, second = ("X", moment, moment, 10, "a"), ("X", moment, moment, 15, "b")
    row = examples(first, second, second).loc["X"]

    assert row[["event_count_per_active_day", "spend_30", "active_days_30"]].tolist() == [2, 25, 1]


def test_one_event_has_no_gaps(examples):
    row = examples(("X", "2024-02-25")).loc["X"]

    assert row["recency_days"] == 5
    assert row[["gap_mean_days", "gap_max_days", "overdue_ratio"]].isna().all()


def test_attributes_are_those_that_held_at_the_snapshot(examples):
    periods = [
        ("X", "pro", "2024-01-01", "2024-03-05"),
        ("X", "cancelled", "2024-03-05", None),
        ("Y", "pro", "2024-01-01", "2024-02-01"),
    ]
    columns = ["customer_id", "tier", "valid_from", "valid_to"]
    # The user's own flag knows the future, and must not be taken for one of ours.
    customers = [
        dict(zip(columns, period, strict=True), is_current_row=period[-1] is None)
        for period in periods
    ]
    rows = examples(("X", "2024-02-20"), ("Y", "2024-02-20"), customers=customers)

    assert rows.loc["X", "tier"] == "pro"
    assert pd.isna(rows.loc["Y", "tier"])


def test_overlapping_attribute_periods_fail_and_multiply_no_rows(messy_build, examples):
    customers = [
        {
            "customer_id": "c9",
            "tier": "basic",
            "valid_from": "2024-01-01",
            "valid_to": "2024-04-01",
        },
        {"customer_id": "c9", "tier": "pro", "valid_from": "2024-02-01"},
    ]
    sandbox = Sandbox(messy_build, base_churn__customers=customers)

    (message,) = sandbox.read("gate_churn__inputs", "severity = 'error'")["message"]
    assert "overlapping rows for 1 customers, such as c9" in message
    assert len(examples(("c9", "2024-02-20"), customers=customers)) == 1
