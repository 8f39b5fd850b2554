"""The ways in which a project hands churn its inputs and its configuration."""

import pytest

from support.builds import dbt, package_user
from support.logs import event_log, labelled_table, saved

STAGING = ("run", "--select", "+stg_churn__events")
VERSIONS = """
models:
  - name: orders
    latest_version: 2
    versions: [{v: 1}, {v: 2}]
"""
HOOKS = """
on-run-start: create table audit (name text, row_count integer)
models:
  +pre-hook: insert into audit values ('{{ this.name }}', 0)
  +post-hook: insert into audit select '{{ this.name }}', count(*) from {{ this }}
"""


@pytest.fixture
def host(tmp_path):
    project = package_user(tmp_path / "shop")
    (project / "models").mkdir()
    return project


def orders(folder):
    return f"select * from '{saved(event_log(50), folder / 'orders.parquet')}'"


def test_a_misspelt_input_does_not_publish_the_demo(host, tmp_path):
    build = dbt(tmp_path, {"churn_event": "orders.csv"}, project=host)

    assert "There is nothing to learn from" in build.log
    assert not build.output.exists()


def test_the_log_states_the_settings_in_force(campaign):
    assert "Settings in force on target duckdb: churn_events: " in campaign.first.log
    assert "churn_capacity: 40" in campaign.first.log


def test_a_versioned_and_ephemeral_model_is_read_at_its_version(host, tmp_path):
    ephemeral = "{{ config(materialized='ephemeral') }} "
    (host / "models/orders_v1.sql").write_text(f"{ephemeral}{orders(tmp_path)} limit 7")
    (host / "models/orders_v2.sql").write_text(orders(tmp_path))
    (host / "models/orders.yml").write_text(VERSIONS)
    build = dbt(tmp_path, {"churn_events": "ref('orders', v=1)"}, *STAGING, project=host).check()

    assert len(build.warehouse("from base_churn__events")) == 7


def test_views_by_default_are_refused_with_a_remedy_that_works(host, tmp_path):
    settings = {"churn_events": saved(event_log(50), tmp_path / "orders.parquet")}
    with (host / "dbt_project.yml").open("a") as project:
        project.write("models:\n  +materialized: view\n")
        project.flush()
        refused = dbt(tmp_path, settings, *STAGING, project=host)
        project.write("  churn: {+materialized: table}\n")

    assert "add  churn: {+materialized: table}  beside it" in refused.log
    assert dbt(tmp_path, settings, *STAGING, project=host).succeeded


def test_hooks_on_every_model_see_what_a_python_model_wrote(host, tmp_path):
    with (host / "dbt_project.yml").open("a") as project:
        project.write(HOOKS)
    events = event_log(50)
    settings = {"churn_events": saved(events, tmp_path / "orders.parquet")}
    build = dbt(tmp_path, settings, *STAGING, project=host).check()
    audit = build.warehouse("from audit where name = 'base_churn__events' order by row_count")

    assert list(audit["row_count"]) == [0, len(events)]


def test_row_numbers_follow_the_file_whatever_the_profile_says(host, tmp_path):
    profiles = (host / "profiles.yml").read_text()
    unordered = "config_options:\n        preserve_insertion_order: false"
    (host / "profiles.yml").write_text(profiles.replace("config_options:", unordered))
    table = labelled_table(400_000).drop(columns="customer_id").assign(line=range(1, 400_001))
    settings = {"churn_table": saved(table, tmp_path / "table.csv")}
    build = dbt(tmp_path, settings, "run", "--select", "+stg_churn__table", project=host).check()
    rows = build.warehouse("select customer_id, line from stg_churn__table")

    assert (rows["customer_id"] == "row " + rows["line"].astype(int).astype(str)).all()
