"""Builds with the database settings that reach no database."""

from support.builds import dbt

SETTINGS = {"churn_events": "database('sales.orders')", "churn_database_schema": "retention"}


def test_an_empty_run_checks_the_sql_without_connecting(tmp_path):
    build = dbt(tmp_path, SETTINGS, "run", "--empty", CHURN_DATABASE_URL="").check()

    assert build.statuses["churn_published"] == "success"
    assert not build.output.exists()


def test_without_the_url_a_build_stops_before_it_reads(tmp_path):
    build = dbt(tmp_path, SETTINGS, CHURN_DATABASE_URL="")

    assert "$CHURN_DATABASE_URL is not set" in build.log
    assert build.statuses["base_churn__events"] == "skipped"
