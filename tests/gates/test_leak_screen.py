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

    assert build.failed_gates == {"leak_screen"}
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
