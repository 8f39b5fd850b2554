"""The backtest and the recorded outcomes on a log whose rows arrive late, against the oracle."""

import shutil
from pathlib import Path

import pytest

from support import messy, oracle
from support.builds import dbt
from support.logs import AS_OF, saved

TERMS = {"passive": messy.PASSIVE_TYPES}


@pytest.fixture(scope="module")
def events():
    """Some rows come so late that they change a label after a replay has learned from it."""
    usable = messy.usable_events()
    is_very_late = usable["customer_id"].str.endswith("0")
    usable.loc[is_very_late, "recorded_at"] += 20 * oracle.DAY
    return usable[["customer_id", "event_at", "recorded_at", "event_type", "amount"]]


@pytest.fixture(scope="module")
def build(events, tmp_path_factory):
    folder = tmp_path_factory.mktemp("late")
    shutil.copytree(Path(__file__).with_name("record_v1"), folder / "record")
    settings = {
        "churn_events": saved(events, folder / "events.parquet"),
        "churn_passive_event_types": messy.PASSIVE_TYPES,
        "churn_late_days": messy.LATE_DAYS,
        "churn_as_of": AS_OF,
        "churn_horizon_days": 30,
        "churn_backtest_snapshots": 1,
    }
    models = ["+int_churn__backtest_rows", "+int_churn__outcomes"]
    return dbt(folder, settings, "run", "--select", *models).check()


def test_a_replay_learns_from_the_rows_that_had_arrived_by_its_date(build, events):
    rows = build.warehouse("from int_churn__backtest_rows where split = 'validation'")
    snapshot, day = rows.iloc[0][["snapshot_date", "replay_variant"]]
    then, now = (oracle.examples(events, snapshot, as_of, **TERMS) for as_of in (day, AS_OF))

    assert (then["churned"] != now["churned"]).any()
    oracle.assert_same(rows, then)


def test_a_listing_is_labelled_over_the_horizon_that_it_was_recorded_with(build, events):
    outcomes = build.warehouse("from int_churn__outcomes").set_index("customer_id")["churned"]
    expected = oracle.examples(events, "2024-01-01", AS_OF, horizon=14, **TERMS)["churned"]
    shared = expected.index.intersection(outcomes.index)

    assert len(shared) > 20
    assert outcomes[shared].to_dict() == expected[shared].to_dict()
