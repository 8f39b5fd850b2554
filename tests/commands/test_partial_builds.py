"""No dbt command publishes a list that rests on another command's rows."""

import shutil

import pandas as pd
import pytest

from support.builds import dbt

SCORING = ("build", "--select", "tag:churn_scoring")


def kept_files(folder):
    paths = [*folder.glob("output/[!.]*"), *folder.glob("record/*.parquet")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.fixture
def after_first(campaign, tmp_path):
    """Runs commands on a copy of the first recorded build, and requires them to publish nothing."""
    folder = shutil.copytree(campaign.first.folder, tmp_path / "live")
    settings = campaign.settings | {"churn_as_of": "2024-01-08", "churn_record": True}

    def run(*command, project=campaign.project, **changes):
        build = dbt(folder, settings | changes, *command, project=project)
        assert kept_files(folder) == kept_files(campaign.first.folder)
        return build

    return run


def test_a_partial_selection_is_refused(after_first):
    build = after_first("build", "--select", "int_churn__listed+", churn_capacity=5)

    assert build.failed == {"churn_published"}
    assert "Refusing to record or publish. This command leaves out" in build.log


def test_a_deferred_build_on_another_target_only_checks_the_sql(after_first, campaign, tmp_path):
    project = shutil.copytree(campaign.project, tmp_path / "shop")
    profiles = (project / "profiles.yml").read_text()
    dev = "    dev: {type: duckdb, path: warehouse.duckdb, schema: dev}\n"
    (project / "profiles.yml").write_text(profiles + dev)
    model = project / "dbt_packages/churn/models/scoring/int_churn__shortlist.sql"
    model.write_text(model.read_text() + "where listed.priority < 5")
    state = ("--defer", "--state", str(campaign.first.folder / "target"), "--target", "dev")
    build = after_first("build", "--select", "state:modified+", *state, project=project).check()

    assert "only checks the SQL, so nothing is recorded or published" in build.log
    assert "Recorded" not in build.log


def test_a_retry_of_a_refused_scoring_is_refused_too(after_first):
    refused = after_first(*SCORING, churn_horizon_days=21)
    retried = after_first("retry", churn_horizon_days=21)

    for build in (refused, retried):
        assert not build.succeeded
        assert "Refusing to score" in build.log


def test_an_empty_run_passes_and_leaves_no_model_to_score_with(after_first):
    after_first("run", "--empty").check()
    assert "Refusing to score" in after_first(*SCORING).log


def test_a_missing_record_is_not_a_new_one(after_first):
    build = after_first(*SCORING, churn_record_dir="mistyped")

    assert build.failed_gates == {"output"}
    assert "holds a recorded list of 2024-01-01, which the record in" in build.log


def test_the_demo_does_not_replace_a_real_run(campaign, tmp_path):
    shutil.copytree(campaign.first.output, tmp_path / "output")
    build = dbt(tmp_path, {})

    assert build.failed_gates == {"output"}
    assert "the demo would replace it" in build.log
    assert kept_files(tmp_path).items() <= kept_files(campaign.first.folder).items()


def test_scoring_leaves_the_marts_of_training_whole(campaign):
    predictions = "from churn_predictions"

    assert campaign.repeat.statuses["churn_predictions"] == "success"
    pd.testing.assert_frame_equal(
        campaign.repeat.marts(predictions), campaign.first.marts(predictions)
    )
