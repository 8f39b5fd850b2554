"""The revenue forecast's labels, its test and its marts, against pandas."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import d2_tweedie_score

from support import billing, oracle
from support.logs import AS_OF, event_log
from support.sandbox import Sandbox

DAY = pd.Timedelta(days=1)


def test_revenue_labels_are_the_logs_own_sums(events_build):
    events = event_log()
    cohort = events_build.warehouse("from int_churn__revenue_rows")
    windows = {"early": (0, 30), "later": (30, 60), "last": (45, 60)}
    windows |= {"actual": (0, 60), "past": (-60, 0)}

    assert events_build.one("from churn_run")["value_days"] == 60
    for snapshot, rows in cohort.groupby("snapshot_date"):
        rows = rows.set_index("customer_id").sort_index()
        age = (events["event_at"] - snapshot).dt.days
        expected = oracle.examples(events, snapshot, AS_OF)["churned"]
        assert rows["churned"].to_dict() == expected.to_dict()
        for name, (start, end) in windows.items():
            spent = events[age.between(start, end - 1)].groupby("customer_id")["amount"].sum()
            assert list(rows[f"{name}_revenue"]) == pytest.approx(
                list(spent.reindex(rows.index, fill_value=0))
            )


def test_a_subscription_earns_its_monthly_amount_day_by_day(billing_build):
    rows = billing.rows_of(
        ("a", "2024-01-01", "2024-02-01", "pro", 30.4375, "one"),
        ("a", "2024-01-22", "2024-03-01", "pro", 60.875, "one"),
        ("a", "2024-01-01", None, "storage", 30.4375, "two"),
        ("a", "2023-12-01", "2024-01-01", "trial", 0, "one"),
    )
    sandbox = Sandbox(billing_build, "int_churn__coverage", base_churn__subscriptions=rows)
    revenue = sandbox.read("int_churn__revenue")
    days = (revenue["last_date"] - revenue["first_date"]).dt.days + 1
    open_days = (
        billing_build.one("from churn_run")["as_of_date"] - pd.Timestamp("2024-01-01")
    ).days

    assert (days * revenue["daily_amount"]).sum() == pytest.approx(21 + 2 * 39 + open_days)


@pytest.mark.parametrize("name", ["events_build", "messy_build", "billing_build"])
def test_the_test_fit_learns_only_revenue_that_was_final_by_the_test(name, request):
    build = request.getfixturevalue(name)
    run, dates = build.one("from churn_run"), build.warehouse("from int_churn__revenue_calendar")
    wait = (run["late_days"] + (run["grace_days"] if name == "billing_build" else 0)) * DAY
    (test,) = dates.loc[dates["split"] == "test", "snapshot_date"]
    train = dates[dates["split"] == "train"]
    followed = dates[dates["is_followed_up_for_test"]]

    assert len(train)
    assert test + run["value_days"] * DAY + wait <= run["as_of_date"]
    assert (train["snapshot_date"] + run["value_days"] * DAY + wait <= test).all()
    assert (followed["snapshot_date"] + followed["follow_up_days"] * DAY + wait <= test).all()


def test_the_metrics_are_scikit_learns_and_the_model_beats_the_rule(demo_build):
    tested = demo_build.marts("from churn_forecasts where split = 'test'")
    metrics = demo_build.marts("from churn_forecast_metrics").set_index("method")
    actual = tested["actual_revenue"]

    for method, name in {"model": "expected_revenue", "last period": "past_revenue"}.items():
        forecast = tested[name]
        gini = actual.cov(forecast.rank()) / actual.cov(actual.rank())
        explained = d2_tweedie_score(actual, forecast.clip(actual.mean() / 1000), power=1.5)
        assert list(metrics.loc[method, ["gini", "deviance_explained"]]) == pytest.approx(
            [gini, explained]
        )
    assert metrics["gini"].idxmax() == metrics["deviance_explained"].idxmax() == "model"


@pytest.mark.parametrize("mart", ["churn_forecast_metrics", "churn_value_check", "churn_forecasts"])
def test_a_till_is_no_part_of_the_forecasts_test(demo_build, mart):
    held_out = demo_build.warehouse("from int_churn__held_out_revenue where split = 'test'")
    till = held_out.head(1).assign(
        customer_id="till", actual_revenue=1e7, expected_revenue=1e7, measured_gap=1e7
    )

    def read(shared_ids):
        sandbox = Sandbox(
            demo_build,
            int_churn__held_out_revenue=pd.concat([held_out, till]),
            int_churn__shared_ids=shared_ids,
        )
        return sandbox.relation(mart).order("all").df()

    without = demo_build.warehouse(f"from {mart} order by all")

    pd.testing.assert_frame_equal(read([{"customer_id": "till"}]), without)
    assert not read([]).round(3).equals(without.round(3))


def test_the_check_sets_churners_against_stayers_of_like_risk_and_size(events_build):
    rest = [(0.1, 0, 0, False)] * 36
    # The probability, the gap claimed, the revenue, and whether they churned.
    listed = [
        (0.5, 100, 0, True),
        (0.5, 100, 20, True),
        (0.5, 50, 60, False),
        (0.75, 50, 20, False),
    ]
    rows = pd.DataFrame(
        rest + listed, columns=["churn_probability", "measured_gap", "actual_revenue", "churned"]
    )
    rows = rows.assign(
        customer_id=rows.index.astype(str),
        split="test",
        extended_gap=0,
        expected_revenue=(1 - rows["churn_probability"]) * rows["measured_gap"],
    )
    sandbox = Sandbox(events_build, int_churn__tested_revenue=rows)
    (check,) = sandbox.read("churn_value_check").to_dict("records")

    assert (check["customers_listed"], check["churners"], check["claimed_gap"]) == (4, 2, 100)
    assert check["observed_gap"] == pytest.approx(2 * (60 + 3 * 20) / 4 - 10)


def test_value_is_the_margin_on_the_gap_in_two_parts(demo_build):
    gaps = demo_build.warehouse("from int_churn__live_revenue order by customer_id")
    scores = demo_build.marts("from churn_scores order by customer_id")

    for part in ("measured", "extended"):
        assert list(scores[f"{part}_value"]) == pytest.approx(list(0.6 * gaps[f"{part}_gap"]))
    assert scores["customer_value"].min() >= 0


def test_the_outlook_adds_up_the_forecasts_and_allows_for_the_tests_error(demo_build):
    outlook = demo_build.marts("from churn_outlook")
    live = demo_build.marts("from churn_forecasts where split = 'live'")
    held_out = demo_build.warehouse("from int_churn__held_out_revenue")
    held_out["actual_revenue"] *= np.where(held_out["split"] == "test", 2, 1)
    kept = ["int_churn__revenue_calendar", "int_churn__priced_scores", "int_churn__coverage"]
    shaken = Sandbox(demo_build, *kept, int_churn__held_out_revenue=held_out).read("churn_outlook")

    assert outlook["expected_revenue"].sum() == pytest.approx(live["expected_revenue"].sum())
    assert (outlook["expected_revenue_high"] < 1.5 * outlook["expected_revenue"]).all()
    assert (shaken["expected_revenue_high"] > 2 * shaken["expected_revenue"]).all()
    assert not outlook["is_season_seen"].any()


def test_a_test_that_was_far_off_widens_the_profits_range(demo_build):
    priced = demo_build.warehouse("from int_churn__priced_scores")
    is_test = priced["split"] == "test"
    priced.loc[is_test, "churn_probability"] *= 0.6
    names = demo_build.warehouse("select table_name from information_schema.tables")["table_name"]
    kept = set(names) - {"churn_run"}
    (far,) = (
        Sandbox(demo_build, *kept, int_churn__priced_scores=priced).read("churn_run").itertuples()
    )
    run = demo_build.one("from churn_run")

    assert (run["is_test_churn_far_off"], far.is_test_churn_far_off) == (False, True)
    assert far.expected_profit_low < run["expected_profit_low"] < run["expected_profit"]
    assert far.expected_profit_high > run["expected_profit_high"] > run["expected_profit"]
