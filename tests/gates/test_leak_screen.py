"""The screen for columns that the replay cannot vouch for."""

import numpy as np
import pandas as pd
import pytest

from support.builds import dbt
from support.logs import AS_OF, event_log, labelled_table, saved
from support.sandbox import Sandbox


def screened(build):
    return set(build.warehouse("from gate_churn__leak_screen")["subject"])


def test_leaky_columns_are_named_with_the_evidence_and_the_remedy(tmp_path):
    table = labelled_table()
    churned, random = table["churned"], np.random.default_rng(0)
    table = table.assign(
        **{
            "Exit Survey": [f"left, ticket {n}" if one else None for n, one in enumerate(churned)],
            "Vendor Score": 2.6 * churned + random.normal(size=len(table)),
            "Status": np.where(churned, "closed", "open"),
            "Known Before": churned * 1.0,
            "Listed Leak": churned * 2.0,
        }
    )
    settings = {
        "churn_table": saved(table, tmp_path / "table.csv"),
        "churn_allow_features": ["Known Before"],
        "churn_exclude_features": ["Listed Leak"],
    }
    build = dbt(tmp_path, settings)

    assert build.failed_gates == {"leak_screen"}
    assert screened(build) == {"Exit Survey", "Vendor Score", "Status"}
    assert "just by being missing, with an AUC of 1.0" in build.log
    assert (
        "churn_exclude_features or, if it was truly known beforehand, in churn_allow" in build.log
    )
    assert not build.output.exists()


def test_a_static_attribute_with_dates_after_the_snapshot_fails(tmp_path):
    events = event_log()
    customers = events.groupby("customer_id", as_index=False).agg(last_order=("event_at", "max"))
    settings = {
        "churn_events": saved(events, tmp_path / "events.parquet"),
        "churn_customers": saved(customers.assign(status="open"), tmp_path / "customers.csv"),
        "churn_static_attributes": ["last_order"],
        "churn_as_of": AS_OF,
    }
    build = dbt(tmp_path, settings)

    assert build.failed_gates == {"leak_screen", "hindsight"}
    assert "last_order looks like a leak: it holds a date after the snapshot" in build.log
    assert "today's value could give away the past: status" in build.log


@pytest.mark.parametrize(
    ("customers", "churners", "levels"),
    [(40, 15, 3), (1500, 6, 3), (1500, 400, 700)],
    ids=["a small table", "rare churn", "a many-valued category"],
)
def test_the_screen_does_not_cry_wolf(table_build, customers, churners, levels):
    for seed in range(5):
        random = np.random.default_rng(seed)
        churned = np.arange(customers) < churners
        table = pd.DataFrame(
            {
                "customer_id": range(customers),
                "churned": churned,
                # As strong as honest columns get: an AUC of 0.88.
                "noise": 1.66 * churned + random.normal(size=customers),
                "Contract": random.integers(levels, size=customers),
            }
        )
        assert Sandbox(table_build, base_churn__table=table).read("gate_churn__leak_screen").empty


def planted(table, kind):
    random, churned = np.random.default_rng(1), table["churned"]
    some = churned & (random.random(len(table)) < 0.4)
    return {
        "a value": {"Contract": table["Contract"].mask(some, "cancelled")},
        "many rare values": {"Contract": np.where(some, random.integers(8, size=len(table)), "no")},
        "a missing mark": {"noise": table["noise"].mask(some)},
        "a tail": {"noise": table["noise"] - 20 * some},
        "a zero amid the rest": {"noise": table["noise"].mask(some, 0)},
    }[kind]


@pytest.mark.parametrize(
    "kind", ["a value", "many rare values", "a missing mark", "a tail", "a zero amid the rest"]
)
def test_a_column_that_gives_away_part_of_the_churners_fails(table_build, kind):
    table = labelled_table()
    leak = planted(table, kind)
    found = Sandbox(table_build, base_churn__table=table.assign(**leak))

    assert list(found.read("gate_churn__leak_screen")["subject"]) == list(leak)


@pytest.mark.parametrize("copied", ["churned", "churned or not churned"])
def test_copied_rows_fail_even_under_new_ids(table_build, copied):
    table = labelled_table()
    table = pd.concat([table, table.query(copied)]).assign(
        customer_id=lambda rows: range(len(rows))
    )
    (message,) = Sandbox(table_build, base_churn__table=table).read("gate_churn__copies")["message"]

    assert "50% of the churners in churn_table" in message


def with_seats(build, values):
    events = event_log(1500)
    customers = values(events.groupby("customer_id")).rename("seats").reset_index()
    return Sandbox(build, base_churn__events=events, base_churn__customers=customers)


def silence(customers):
    return (pd.Timestamp(AS_OF) - customers["event_at"].max()).dt.days


@pytest.mark.parametrize(
    ("values", "named"),
    [
        (lambda customers: customers.size(), "number of rows"),
        (lambda customers: np.log1p(customers["amount"].sum()), "total amount"),
        (silence, "time since the last row"),
    ],
)
def test_an_attribute_that_was_worked_out_today_fails(healthy_build, values, named):
    (message,) = with_seats(healthy_build, values).read("gate_churn__hindsight")["message"]
    assert f"seats looks like today's {named}" in message


def test_a_flag_for_todays_silence_fails(healthy_build):
    sandbox = with_seats(healthy_build, lambda customers: (silence(customers) > 30).astype(int))
    assert list(sandbox.read("gate_churn__leak_screen")["subject"]) == ["seats"]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (lambda last: last.assign(valid_from=last["event_at"]), "The history starts too late"),
        (lambda last: last[last["event_at"] > "2024-03-01"], "seem to have been deleted"),
    ],
)
def test_having_a_row_must_not_give_the_label_away(messy_build, rows, said):
    events = event_log(1500)
    last = events.groupby("customer_id", as_index=False)["event_at"].max()
    customers = rows(last).drop(columns="event_at").assign(tier=lambda rows: rows.index % 3)
    sandbox = Sandbox(messy_build, base_churn__events=events, base_churn__customers=customers)

    (message,) = sandbox.read("gate_churn__attribute_history")["message"]
    assert said in message
