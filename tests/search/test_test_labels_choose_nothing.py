"""With the test labels shuffled, a build must make every choice as it did before."""

import numpy as np
import pandas as pd

from support.builds import dbt
from support.logs import AS_OF, event_log, saved
from support.searches import FULL_SEARCH, wide_table

TEST_SNAPSHOT = pd.Timestamp(AS_OF) - pd.Timedelta(days=30)

# The live fit rightly learns from test rows, so only the earlier two must match.
CHOICES = [
    "select feature, dropped_because from int_churn__feature_catalog",
    "select * exclude (stored_model) from int_churn__models where stage <> 'live'",
]
SEARCH_CHOICES = [
    "select * exclude (fit_seconds) from int_churn__passes",
    "select * exclude (fit_seconds) from int_churn__selections",
    "from int_churn__rankings",
]


def trained(folder, settings):
    return dbt(folder, settings, "run", "--select", "+int_churn__models").check()


def shuffled_log():
    """Hands the events of the test's label window to other customers."""
    events = event_log()
    customers = events["customer_id"].unique()
    others = dict(zip(customers, np.random.default_rng(0).permutation(customers), strict=True))
    is_label = events["event_at"] >= TEST_SNAPSHOT
    events.loc[is_label, "customer_id"] = events["customer_id"].map(others)
    return events


def shuffled_table():
    table = wide_table()
    is_test = table["split"] == "test"
    table.loc[is_test, "churned"] = np.random.default_rng(0).permutation(table["churned"][is_test])
    return table


def assert_same_choices(one, other, queries):
    labels = "select churned from churn_examples where split = 'test' order by customer_id"
    assert (one.warehouse(labels) != other.warehouse(labels))["churned"].mean() > 0.2
    for query in queries:
        before, after = (build.warehouse(f"{query} order by all") for build in (one, other))
        assert len(before)
        pd.testing.assert_frame_equal(before, after, check_exact=True)


def test_fast_search_of_events(events_build, tmp_path):
    events = saved(shuffled_log(), tmp_path / "events.parquet")
    shuffled = trained(tmp_path, {"churn_events": events, "churn_as_of": AS_OF})
    assert_same_choices(events_build, shuffled, CHOICES)


def test_fast_search_of_a_table(tmp_path):
    builds = [
        trained(tmp_path / name, {"churn_table": saved(table, tmp_path / f"{name}.parquet")})
        for name, table in {"given": wide_table(), "shuffled": shuffled_table()}.items()
    ]
    assert_same_choices(*builds, CHOICES)


def test_full_search_of_events(tmp_path):
    settings = FULL_SEARCH | {"churn_as_of": AS_OF, "churn_search_repeats": 1}
    builds = [
        trained(tmp_path / name, settings | {"churn_events": saved(log, tmp_path / f"{name}.csv")})
        for name, log in {"given": event_log(), "shuffled": shuffled_log()}.items()
    ]
    assert_same_choices(*builds, CHOICES + SEARCH_CHOICES)
    assert builds[0].warehouse("from int_churn__search_plan")["label_gap_days"].item() == 30
    assert set(builds[0].warehouse("from int_churn__passes")["fold_kind"]) == {"forward"}


def test_full_search_of_a_table(search_build, tmp_path):
    settings = FULL_SEARCH | {"churn_table": saved(shuffled_table(), tmp_path / "table.parquet")}
    assert_same_choices(search_build, trained(tmp_path, settings), CHOICES + SEARCH_CHOICES)
