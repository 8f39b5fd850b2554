"""Profiles that cannot run the Python models are refused before Spark starts."""

import pytest

from support.builds import copy_project, dbt

REMEDIES = {
    "type: spark, method: session, host: localhost": "set type: churnspark",
    "type: churnspark, method: thrift": "Remove `method` from the profile",
}


@pytest.mark.parametrize(("target", "remedy"), REMEDIES.items())
def test_a_profile_is_refused_with_its_remedy(target, remedy, tmp_path):
    project = copy_project(tmp_path / "project")
    (project / "profiles.yml").write_text(
        f"churn: {{target: a, outputs: {{a: {{schema: churn, {target}}}}}}}"
    )
    build = dbt(tmp_path, {}, "parse", project=project)

    assert not build.succeeded
    assert remedy in build.log


def test_the_database_settings_are_refused(tmp_path):
    settings = {"churn_events": "database('sales.orders')", "churn_database_schema": "retention"}
    build = dbt(tmp_path, settings, "parse", "--target", "spark")

    assert not build.succeeded
    for name in settings:
        assert f"{name} uses $CHURN_DATABASE_URL, which needs DuckDB" in build.log
