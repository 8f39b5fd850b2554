"""The builds that many tests read. Each runs once, whichever worker asks first."""

import os
import pickle

import pytest
from filelock import FileLock

from support import billing, messy, offers, shop, tables
from support.builds import PROJECT, dbt
from support.campaign import run_campaign
from support.clean import clean_shop
from support.logs import AS_OF, event_log, labelled_table, saved
from support.searches import FULL_SEARCH, wide_table

# Workers already fill the cores, and OpenMP threads that wait for one spin.
os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture(scope="session")
def shared_build(tmp_path_factory):
    """shared_build(name, make) returns make(folder). Treat the build as read-only."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def once(name, make):
        result = root / f"{name}.pickle"
        with FileLock(root / f"{name}.lock"):
            if not result.exists():
                result.write_bytes(pickle.dumps(make(root / name)))
        return pickle.loads(result.read_bytes())

    return once


@pytest.fixture(scope="session")
def demo_build(shared_build):
    return shared_build("demo", lambda folder: dbt(folder, {"churn_unit_tests": True})).check()


@pytest.fixture(scope="session")
def events_build(shared_build):
    def make(folder):
        events = saved(event_log(), folder / "events.parquet")
        return dbt(folder, {"churn_events": events, "churn_as_of": AS_OF})

    return shared_build("events", make).check()


@pytest.fixture(scope="session")
def messy_build(shared_build):
    return shared_build("messy", lambda folder: dbt(folder, messy.settings(folder))).check()


@pytest.fixture(scope="session")
def named_tables_build(shared_build):
    return shared_build("named_tables", tables.build).check()


@pytest.fixture(scope="session")
def billing_build(shared_build):
    return shared_build("billing", billing.business_build).check()


@pytest.fixture(scope="session")
def table_build(shared_build):
    def make(folder):
        settings = {
            "churn_table": saved(labelled_table(), folder / "table.csv"),
            "churn_what_if": {"Contract": "yearly"},
            "churn_customer_value": 200,
            "churn_save_rate": 0.3,
            "churn_offer_cost": 10,
            "churn_contact_cost": 1,
        }
        return dbt(folder, settings)

    return shared_build("table", make).check()


@pytest.fixture(scope="session")
def search_build(shared_build):
    def make(folder):
        table = saved(wide_table(), folder / "table.parquet")
        settings = {"churn_table": table, "churn_customer_value": 100, "churn_save_rate": 0.3}
        return dbt(folder, FULL_SEARCH | settings, "build", "--warn-error")

    return shared_build("search", make).check()


@pytest.fixture(scope="session")
def campaign(shared_build):
    return shared_build("campaign", run_campaign)


@pytest.fixture(scope="session")
def offers_build(shared_build):
    return shared_build("offers", lambda folder: dbt(folder, offers.settings(folder))).check()


@pytest.fixture(scope="session")
def shop_build(shared_build):
    return shared_build("shop", lambda folder: dbt(folder, shop.settings(folder))).check()


@pytest.fixture(scope="session")
def healthy_build(shared_build):
    def make(folder):
        events, customers = clean_shop(1000)
        settings = {
            "churn_events": saved(events, folder / "events.parquet"),
            "churn_customers": saved(customers, folder / "customers.parquet"),
            "churn_static_attributes": ["seats"],
            "churn_passive_event_types": ["email"],
            "churn_as_of": AS_OF,
        }
        return dbt(folder, settings)

    return shared_build("healthy", make).check()


@pytest.fixture(scope="session")
def public_data():
    folder = PROJECT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder
