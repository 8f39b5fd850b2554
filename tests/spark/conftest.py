"""The builds that these tests read, each made on both engines. `make test-spark` runs them."""

from types import SimpleNamespace

import pandas as pd
import pytest

from support import messy
from support.builds import dbt
from support.cluster import Cluster, Pair
from support.logs import AS_OF, saved

FIRST_RECORDED = "2024-02-19"


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster")).prepare()
    yield cluster
    cluster.session.stop()


@pytest.fixture(scope="session")
def on_both(cluster, tmp_path_factory):
    """on_both(schema, settings, *arguments). Builds in one schema follow on from each other."""
    root = tmp_path_factory.mktemp("builds")

    def build(schema, settings, *arguments):
        folder = root / schema
        return Pair(
            dbt(folder / "duckdb", settings, *arguments).check(),
            cluster.dbt(folder / "spark", schema, settings, *arguments).check(),
        ).copied_to(tmp_path_factory.mktemp(schema))

    return build


@pytest.fixture(scope="session")
def demo(on_both):
    return on_both("demo", {})


@pytest.fixture(scope="session")
def campaign(on_both, tmp_path_factory):
    """A messy log, recorded once after training, and again from the stored model weeks later."""
    folder = tmp_path_factory.mktemp("inputs")
    history = messy.customer_history().rename(columns={"country": "land, `x` ${y}.z"})
    barred = pd.DataFrame({"customer_id": [f"c{number}" for number in range(100)]})
    settings = {
        "churn_events": saved(messy.events_file(), folder / "events.parquet"),
        "churn_events_columns": {"measures": ["items"]},
        "churn_customers": saved(history, folder / "customers.parquet"),
        "churn_do_not_contact": saved(barred, folder / "barred.parquet"),
        "churn_passive_event_types": [*messy.PASSIVE_TYPES, "it's \\n ${x}"],
        "churn_late_days": messy.LATE_DAYS,
        "churn_what_if": {"tier": "pro"},
        "churn_capacity": 80,
        "churn_control_share": 0.3,
        "churn_cooldown_days": 60,
        "churn_margin": 0.5,
        "churn_save_rate": 0.3,
        "churn_record": True,
        "churn_backtest_snapshots": 1,
        "churn_snapshots": {
            "train": ["2023-11-01"],
            "validation": ["2023-12-10"],
            "test": ["2024-01-15"],
        },
    }
    first = on_both("campaign", settings | {"churn_as_of": FIRST_RECORDED})
    later = on_both(
        "campaign", settings | {"churn_as_of": AS_OF}, "build", "--select", "tag:churn_scoring"
    )
    return SimpleNamespace(first=first, later=later, settings=settings)
