"""Orders, tickets and surveys as named tables: their rows, freshness and features."""

import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import oracle, tables
from support.builds import dbt
from support.logs import AS_OF, FIRST_DAY
from support.sandbox import Sandbox, snapshot_on

SNAPSHOT, LAST_DAY = pd.Timestamp("2024-02-20"), pd.Timestamp("2024-03-31")
RULES = {"passive": tables.PASSIVE_TYPES, "more": tables.features}


@pytest.fixture(scope="module")
def build(named_tables_build):
    return named_tables_build


def with_tables(build, **given):
    sandbox = Sandbox(build, base_churn__events=tables.united(**given))
    findings = sandbox.read("gate_churn__event_tables")
    return sandbox.read("int_churn__coverage").iloc[0], findings.to_dict("records")


def test_each_table_is_counted_and_shared_event_ids_are_no_copies(build):
    inputs = build.marts("from churn_inputs").set_index("input_name")["rows_kept"]

    for name in ("orders", "tickets", "surveys"):
        assert inputs[f"churn_events.{name}"] == len(getattr(tables, name)())


def test_neither_a_sparse_table_nor_a_passive_ones_late_rows_hold_the_build_back(build):
    run = build.one("from churn_run")

    assert (run["as_of_date"], run["late_days"]) == (LAST_DAY, 0)
    assert "Warning:" not in build.log


@pytest.mark.parametrize(("days", "severity"), [(2, "note"), (10, "warning"), (40, "error")])
def test_scores_are_taken_where_a_busy_table_stops(build, days, severity):
    last_day = LAST_DAY - pd.Timedelta(days=days)
    stale = tables.orders()[["customer_id", "event_at"]].assign(event_type="question")
    coverage, (finding,) = with_tables(
        build, tickets=stale[stale["event_at"].dt.floor("D") <= last_day]
    )

    assert coverage["as_of_date"] == last_day
    assert finding["severity"] == severity
    assert f"churn_events.tickets stops on {last_day.date()}" in finding["message"]


def test_a_rare_tables_long_silence_is_not_its_end(build):
    rare = tables.tickets().sort_values("event_at").query("event_at < '2024-03-10'").iloc[::40]
    coverage, findings = with_tables(build, tickets=rare)

    assert (coverage["as_of_date"], findings) == (LAST_DAY, [])


@pytest.mark.parametrize(
    ("respell", "evidence"), [(str.upper, "C0 is c0 there"), ("x{}".format, "xc0 is in none")]
)
def test_a_table_whose_ids_match_no_others_stops_the_build(build, respell, evidence):
    surveys = pd.concat([tables.surveys(), tables.surveys().head(1).assign(customer_id="c0")])
    surveys["customer_id"] = surveys["customer_id"].map(respell)
    _, findings = with_tables(build, surveys=surveys)

    (finding,) = [it for it in findings if it["subject"] == "churn_events.surveys"]
    assert finding["severity"] == "error"
    assert evidence in finding["message"]


def test_an_active_table_whose_ids_have_lost_their_prefix_stops_the_build(build):
    visits = tables.orders()[["customer_id", "event_at"]]
    _, (finding,) = with_tables(
        build, visits=visits.assign(customer_id=visits["customer_id"].str[1:])
    )

    assert (finding["severity"], finding["subject"]) == ("error", "churn_events.visits")


def test_activity_that_begins_late_is_warned_of(build):
    visits = tables.orders()[["customer_id", "event_at"]].query("event_at > '2024-01-15'")
    _, (finding,) = with_tables(build, visits=visits)

    assert finding["severity"] == "warning"
    assert "churn_events.visits begins on 2024-01-15" in finding["message"]


def test_older_tickets_do_not_lengthen_the_history(build):
    tickets = tables.tickets()
    older = tickets.assign(event_at=tickets["event_at"] - pd.Timedelta(days=200), event_id=None)
    coverage, findings = with_tables(build, tickets=pd.concat([older, tickets]))

    assert (coverage["first_date"], findings) == (FIRST_DAY, [])


def test_monthly_rows_stay_monthly_beside_daily_tickets(build):
    orders = tables.orders()
    orders["event_at"] = orders["event_at"].dt.to_period("M").dt.start_time
    coverage, _ = with_tables(build, orders=orders)

    assert (coverage["period_months"], coverage["as_of_date"]) == (1, pd.Timestamp("2024-03-01"))


@pytest.mark.parametrize(("share", "is_refused"), [(1, True), (0.85, True), (0.2, False)])
def test_two_tables_of_the_same_money_stop_the_build(build, share, is_refused):
    lines = tables.orders()[["customer_id", "event_at", "amount"]]
    _, findings = with_tables(build, lines=lines.assign(amount=share * lines["amount"]))

    assert ["would count twice" in it["message"] for it in findings] == [True] * is_refused


def test_todays_status_on_old_rows_is_caught_as_a_leak(build):
    orders = tables.orders()
    has_left = orders.groupby("customer_id")["event_at"].transform("max") < "2024-03-01"
    events = tables.united(orders=orders.assign(channel=np.where(has_left, "gone", "active")))
    findings = Sandbox(build, base_churn__events=events).read("gate_churn__leak_screen")

    assert list(findings["subject"]) == ["orders_channel_latest"]
    assert "Take its column out of the dimensions" in findings["message"].item()


def test_every_feature_of_every_example_against_the_oracle(build):
    built, history = build.warehouse("from churn_examples"), tables.customer_history()
    events, orders = tables.united(), tables.orders()
    gold = history.query("tier == 'gold'").set_index("customer_id")

    for snapshot, rows in built.groupby("snapshot_date"):
        expected = oracle.examples(events, snapshot, LAST_DAY, **RULES)
        phoned = orders.query("channel == 'phone' and event_at < @snapshot")
        expected = expected.assign(
            days_since_signup=(snapshot - gold["signed_up_at"]).dt.days,
            tenure_days=lambda rows: rows["days_since_signup"],
            tiers_held=1 + (gold["valid_from"] < snapshot),
            phone_orders=phoned["customer_id"].value_counts().reindex(expected.index, fill_value=0),
        )
        oracle.assert_same(rows, expected)
    assert set(built) - set(expected) == {"customer_id", "snapshot_date", "split", "tier"}


moments = st.builds(
    lambda day, second: SNAPSHOT + pd.Timedelta(days=day, seconds=second),
    st.sampled_from([-366, -365, -364, -335, -334, -121, -120, -31, -30, -2, -1, 0]),
    st.sampled_from([0, 86_399]),
)
row = {"customer_id": st.sampled_from("ab"), "event_at": moments}
words = st.sampled_from([None, "a", "A", "b", "é"])
order = row | {"amount": st.just(5), "product": words, "channel": words, "items": st.integers(0, 3)}
ticket = row | {"event_type": st.just("question"), "recorded_at": moments}
survey = row | {"score": st.none() | st.integers(0, 10)}


def drawn(columns, least):
    return st.lists(st.fixed_dictionaries(columns), min_size=least, max_size=20).map(pd.DataFrame)


def assert_as_the_oracle(build, events):
    built = Sandbox(
        build,
        "int_churn__event_types",
        base_churn__events=events,
        int_churn__coverage=[{"first_date": "2020-01-01", "as_of_date": AS_OF}],
        int_churn__calendar=snapshot_on(SNAPSHOT),
    ).read("churn_examples")
    oracle.assert_same(built, oracle.examples(events, SNAPSHOT, AS_OF, **RULES))
    return built


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(orders=drawn(order, 8), tickets=drawn(ticket, 1), surveys=drawn(survey, 3))
def test_drawn_tables_with_ties_and_gaps(build, orders, tickets, surveys):
    assert_as_the_oracle(build, tables.united(orders=orders, tickets=tickets, surveys=surveys))


def test_a_wide_mix_is_sampled_but_counted_whole(build):
    orders = tables.orders().head(300).assign(customer_id="a", event_at=pd.Timestamp("2024-02-10"))
    built = assert_as_the_oracle(
        build, tables.united(orders=orders.assign(product=orders["event_id"]))
    )

    assert (built["orders_product_breadth"].item(), len(built["orders_product__mix"].item())) == (
        300,
        800,
    )


def test_the_mix_is_learned_and_only_its_score_is_shown(build):
    importance = build.marts("from churn_feature_importance where method = 'permutation'")
    shown = build.marts("from churn_contributions where feature = 'orders_product_mix'")
    reasons = build.marts("from churn_reasons where feature = 'orders_product_mix'")["reason"]

    assert importance.set_index("feature")["importance_rank"]["orders_product_mix"] <= 3
    assert shown["value_text"].isna().all()
    assert shown["value_number"].corr(shown["contribution"]) > 0.5
    assert len(reasons) > 0
    assert reasons.str.contains("their orders product mix is more like that of past churners").all()


def test_a_custom_feature_has_its_own_words(build):
    described = build.warehouse("from int_churn__feature_catalog where feature = 'tiers_held'")

    assert described["title"].item() == "Tiers held"
    assert "has held {value:tier}" in described["wording"].item()


def rebuilt(build, folder, selected, macros=tables.OWN_FEATURES):
    shutil.copy(build.folder / "warehouse.duckdb", folder)
    project = tables.project(folder, macros)
    return dbt(folder, tables.settings(folder), "build", "--select", selected, project=project)


def test_the_stored_model_scores_the_tables_alike(build, tmp_path):
    scored = rebuilt(build, tmp_path, "tag:churn_scoring").check()

    pd.testing.assert_frame_equal(
        scored.marts("from churn_scores"), build.marts("from churn_scores")
    )


def test_the_replay_rewinds_the_customer_history_of_a_custom_feature(build, tmp_path):
    leaky = tables.OWN_FEATURES.replace("and customers.valid_from < population.cutoff_date", "")
    failed = rebuilt(build, tmp_path, "int_churn__custom_features gate_churn__custom_replay", leaky)

    assert failed.failed_gates == {"custom_replay"}
    assert "The feature tiers_held leaks the future" in failed.log
    assert "phone_orders" not in failed.log


def test_wording_that_names_no_feature_is_refused(build, tmp_path):
    misspelt = tables.OWN_FEATURES.replace("{value:tier}", "{tires_held}")
    failed = rebuilt(build, tmp_path, "int_churn__feature_descriptions", misspelt)

    assert not failed.succeeded
    assert "The phrase of tiers_held must be text with only value, usual, name or" in failed.log
