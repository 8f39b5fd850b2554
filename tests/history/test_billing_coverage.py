"""What billing rows say of the as-of date, windows and snapshots, and when they stop a build."""

import pandas as pd
import pytest
from pandas.tseries.offsets import MonthEnd

from support.billing import DAY, EXPORT, calendar_periods, memberships, periods, rows_of
from support.builds import dbt
from support.logs import AS_OF, saved
from support.sandbox import Sandbox

LAST_DAY = EXPORT - DAY


@pytest.fixture(scope="module")
def monthly():
    return periods()


@pytest.fixture(scope="module")
def dated_build(tmp_path_factory, monthly):
    """Billing alone, with churn_as_of set. One row recurs as a copy, and one as another line."""
    folder = tmp_path_factory.mktemp("dated")
    rows = monthly.assign(line=monthly.index)
    rows = pd.concat([rows, rows[:1], rows[1:2].assign(line=-1)])
    settings = {"churn_subscriptions": saved(rows, folder / "billing.csv"), "churn_as_of": AS_OF}
    return dbt(folder, settings, "run", "--select", "+int_churn__calendar").check()


def judge(build, rows, **tables):
    unset = {
        name: []
        for name in ("base_churn__events", "base_churn__recorded_scores")
        if name in build.statuses
    }
    return Sandbox(build, base_churn__subscriptions=rows, **unset | tables)


def coverage(sandbox):
    return sandbox.read("int_churn__coverage").iloc[0]


def snapshots(sandbox):
    found = sandbox.read("int_churn__default_snapshots").sort_values("snapshot_date")
    return list(found["snapshot_date"])


def complaints(sandbox):
    gates = ["gate_churn__billing", "gate_churn__overwritten_billing"]
    found = pd.concat(
        sandbox.read(gate, "severity <> 'note' and subject <> 'payment_failed'") for gate in gates
    )
    return " ".join(found["severity"] + ": " + found["message"])


def test_only_a_row_that_is_equal_in_every_cell_is_a_copy(dated_build, monthly):
    (counts,) = dated_build.warehouse("from int_churn__row_counts").to_dict("records")

    assert (counts["rows_kept"], counts["duplicate_rows"]) == (len(monthly) + 1, 1)


@pytest.mark.parametrize(("late", "grace"), [((0, 0), 1), ((2, 10), 14), ((20, 40), 45)])
def test_the_grace_period_covers_late_renewals(billing_build, late, grace):
    sandbox = judge(billing_build, periods(late=late))

    assert coverage(sandbox)[["as_of_date", "grace_days"]].tolist() == [LAST_DAY, grace]
    assert not complaints(sandbox)


def test_an_ignored_reason_that_no_row_has(billing_build, monthly):
    found = judge(billing_build, monthly).read("gate_churn__billing", "severity = 'warning'")

    assert list(found["subject"]) == ["payment_failed"]


def test_the_windows_hold_still_once_recorded(billing_build, monthly):
    recorded = [{"snapshot_date": "2024-03-01", "horizon_days": 61, "late_days": 21}]
    sandbox = judge(billing_build, monthly, base_churn__recorded_scores=recorded)

    assert coverage(sandbox)[["horizon_days", "grace_days"]].tolist() == [61, 21]


def test_invoices_raised_ahead_do_not_move_the_as_of_date(billing_build):
    sandbox = judge(
        billing_build, periods(until=lambda number: EXPORT + (0 if number % 3 else 20) * DAY)
    )

    assert coverage(sandbox)["as_of_date"] == EXPORT
    assert not complaints(sandbox)


@pytest.mark.parametrize("on_time", [lambda number: False, lambda number: number % 12 == 0])
def test_invoices_that_are_nearly_all_raised_ahead(billing_build, on_time):
    rows = periods(until=lambda number: EXPORT + (0 if on_time(number) else 14) * DAY)
    found = complaints(judge(billing_build, rows))

    assert found.startswith("error")
    assert "the day of the export, which seems to be 2024-03-31" in found


def test_a_whole_billing_run_that_is_raised_ahead(billing_build):
    joined = pd.date_range("2024-01-02", "2024-03-20").repeat(3)
    part_months = rows_of(
        *((f"n{n}", day, day + MonthEnd(0), "base", 20) for n, day in enumerate(joined))
    )
    rows = calendar_periods(1).groupby("customer_id").filter(lambda rows: len(rows) > 1)
    found = complaints(judge(billing_build, pd.concat([rows, part_months])))

    assert "which seems to be 2024-03-20" in found


def test_a_product_that_closed_to_newcomers_months_ago(billing_build, monthly):
    joined = monthly.groupby("customer_id")["started_at"].transform("min")

    assert not complaints(judge(billing_build, monthly[joined < EXPORT - 80 * DAY]))


def test_a_partial_last_day_is_not_remarked_on(billing_build):
    rows = periods(4000, until=lambda number: EXPORT + (0 if number % 9 else 1) * DAY)
    sandbox = judge(billing_build, rows)

    assert sandbox.read("int_churn__billing_shortfall")["shortfall_days"].item() == 1
    assert sandbox.read("gate_churn__billing", "subject = 'renewals'").empty


def test_memberships_that_are_yet_to_start_do_not_move_the_as_of_date(billing_build):
    rows = memberships()
    booked = rows[:6].assign(
        started_at=pd.date_range(EXPORT, periods=6, freq="4D"), ended_at=pd.NaT
    )

    as_of = coverage(judge(billing_build, pd.concat([rows, booked])))["as_of_date"]
    assert abs(as_of - EXPORT) <= DAY


@pytest.mark.parametrize("build", ["billing_build", "dated_build"])
def test_renewals_that_stop(request, build, monthly):
    rows = monthly[(monthly["started_at"] < "2024-03-12") | ~monthly["customer_id"].duplicated()]
    found = complaints(judge(request.getfixturevalue(build), rows))

    assert found.startswith("error")
    assert "set churn_as_of to 2024-03-12" in found


def test_billing_that_is_older_than_the_events(billing_build, monthly):
    logins = monthly[["customer_id"]].assign(event_at=monthly["started_at"], event_type="login")
    rows = monthly[monthly["started_at"] < "2024-03-12"]
    sandbox = judge(billing_build, rows, base_churn__events=logins)

    assert coverage(sandbox)["as_of_date"] == pd.Timestamp("2024-03-11")
    assert "export churn_subscriptions again" in complaints(sandbox)


def test_a_sparse_log_does_not_end_the_coverage(billing_build, monthly):
    days = pd.date_range(end="2024-03-20", periods=9, freq="20D")
    tickets = pd.DataFrame({"customer_id": "p1", "event_at": days, "event_type": "ticket"})

    assert (
        coverage(judge(billing_build, monthly, base_churn__events=tickets))["as_of_date"]
        == LAST_DAY
    )


def test_no_horizon_ends_where_invoices_are_missing(billing_build, monthly):
    rows = monthly[~monthly["started_at"].between("2024-01-10", "2024-01-15")]
    ends = pd.Series(snapshots(judge(billing_build, rows))) + 30 * DAY

    assert len(ends) >= 3
    assert not ends.between("2024-01-10", "2024-02-13").any()


@pytest.mark.parametrize("months", [1, 3])
def test_snapshots_keep_their_place_in_the_rhythm(billing_build, months):
    sandbox = judge(billing_build, calendar_periods(months))
    days = pd.date_range(end=EXPORT, periods=9, freq=f"{months}MS") + DAY

    assert coverage(sandbox)[["as_of_date", "horizon_months"]].tolist() == [days[-1], months]
    assert snapshots(sandbox) == list(days[:-1])
    assert not complaints(sandbox)


def test_a_window_that_opens_on_a_billing_day_holds_no_second_one(dated_build):
    calendar = judge(dated_build, calendar_periods(1)).read("int_churn__calendar")
    ends = calendar["snapshot_date"] + calendar["horizon_days"] * DAY

    assert calendar["snapshot_date"].dt.is_month_start.all()
    assert ends.dt.is_month_end.all()


def test_an_as_of_date_beyond_the_data(dated_build):
    rows = memberships().query("started_at < '2024-03-01'")
    rows["ended_at"] = rows["ended_at"].where(rows["ended_at"] < "2024-03-01")

    assert "no subscription starts or ends after 2024-02-29" in complaints(judge(dated_build, rows))


def test_whoever_left_on_the_partial_last_day_is_not_listed(billing_build):
    rows = memberships()
    sandbox = judge(billing_build, rows)

    assert (rows["ended_at"] == coverage(sandbox)["as_of_date"]).any()
    assert set(sandbox.read("int_churn__leavers")["customer_id"]) == set(
        rows.dropna(subset="ended_at")["customer_id"]
    )
    assert not complaints(sandbox)


@pytest.mark.parametrize(
    ("column", "whose", "value", "evidence"),
    [
        ("ended_at", "current", LAST_DAY + DAY / 2, "end on 2024-03-31"),
        ("ended_at", "current", pd.Timestamp("2000-01-01"), "which ends on 2000-01-01"),
        ("plan", "gone", "archived", "plan is archived"),
        ("monthly_amount", "gone", None, "monthly_amount is empty"),
        ("monthly_amount", "gone", 0, "set to 0 on cancelling"),
    ],
)
def test_cells_that_the_export_filled_in(billing_build, column, whose, value, evidence):
    rows = memberships()
    rows[column] = rows[column].mask(rows["ended_at"].isna() == (whose == "current"), value)
    found = complaints(judge(billing_build, rows))

    assert found.startswith("error")
    assert evidence in found


def test_a_retired_plan_is_not_taken_for_an_overwritten_one(billing_build):
    rows = memberships()
    rows.loc[(rows["started_at"] < "2023-06-01") & rows["ended_at"].notna(), "plan"] = "legacy"

    assert not complaints(judge(billing_build, rows))
