"""Trends and cohorts reconcile with the input, month by month."""

import pandas as pd
import pytest

from support import billing
from support.logs import event_log
from support.sandbox import Sandbox


def by_month(events):
    months = events["event_at"].dt.to_period("M").dt.start_time
    return events.pivot_table("amount", "customer_id", months, aggfunc="sum")


def test_each_move_is_the_logs_own(events_build):
    spend = by_month(event_log())
    trends = events_build.marts("from churn_trends order by month").set_index("month")
    before = spend.shift(axis=1)
    is_new = spend.notna() & (spend.notna().cumsum(axis=1) == 1)
    moves = {
        "opening": before,
        "new": spend[is_new],
        "returned": spend[before.isna() & ~is_new],
        "expansion": (spend - before)[spend > before],
        "contraction": (before - spend)[spend < before],
        "churned": before[spend.isna()],
        "closing": spend,
    }

    assert list(trends.index) == list(spend.columns)
    for name, amounts in moves.items():
        assert list(trends[f"{name}_customers"]) == list(amounts.count())
        assert list(trends[f"{name}_revenue"]) == pytest.approx(list(amounts.sum()))
    kept = spend.fillna(0)[before.notna()]
    assert list(trends["net_retention"][1:]) == pytest.approx(list((kept.sum() / before.sum())[1:]))
    gross = kept.clip(upper=before).sum() / before.sum()
    assert list(trends["gross_retention"][1:]) == pytest.approx(list(gross[1:]))


def test_cohorts_follow_those_first_seen_in_a_month(events_build):
    spend = by_month(event_log())
    first = spend.notna().idxmax(axis=1)
    cohorts = events_build.marts("from churn_cohorts")

    assert cohorts["revenue"].sum() == pytest.approx(spend.sum().sum())
    for row in cohorts.itertuples():
        month = row.cohort_month + pd.DateOffset(months=row.months_since)
        active = spend.loc[first == row.cohort_month, month].notna()
        assert (row.customers, row.retention_rate) == pytest.approx((active.sum(), active.mean()))


@pytest.mark.parametrize("name", ["messy_build", "billing_build"])
def test_each_month_opens_as_the_last_closed_and_its_moves_add_up(name, request):
    trends = request.getfixturevalue(name).marts("from churn_trends")
    months = trends.drop(columns="segment").groupby("month").sum()

    assert months["closing_revenue"].iloc[-1] > 0
    for unit in ("customers", "revenue"):
        moved = months.eval(f"opening_{unit} + new_{unit} + returned_{unit} - churned_{unit}")
        if unit == "revenue":
            moved += months["expansion_revenue"] - months["contraction_revenue"]
        assert list(moved) == pytest.approx(list(months[f"closing_{unit}"]))
        assert list(months[f"opening_{unit}"][1:]) == list(months[f"closing_{unit}"][:-1])


def test_subscribers_count_at_a_months_end_and_a_late_renewal_is_no_churn(billing_build):
    rows = billing.rows_of(
        ("late", "2023-12-30", "2024-01-30", "pro", 30),
        ("late", "2024-02-02", "2024-03-02", "pro", 30),
        ("grows", "2024-01-01", "2024-02-01", "basic", 10),
        ("grows", "2024-02-01", "2024-03-01", "pro", 30),
        ("leaves", "2024-01-10", "2024-02-10", "team", 50),
        ("tries", "2024-01-10", "2024-03-10", "trial", 0),
    )
    sandbox = Sandbox(billing_build, "int_churn__coverage", base_churn__subscriptions=rows)
    trends = sandbox.read("churn_trends").set_index("month").sort_index()

    assert list(trends["closing_revenue"]) == [30, 90, 60]
    assert list(trends.iloc[-1][["expansion_revenue", "churned_revenue"]]) == [20, 50]
