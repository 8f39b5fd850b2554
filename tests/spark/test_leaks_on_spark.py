"""One leak for each gate, planted together, over the tables of a build that succeeded."""

import pandas as pd
import pytest

from gates.test_planted_leaks import LEAKS, planted
from support.logs import AS_OF, event_log, saved

PLANTED = [
    "an inclusive boundary",
    "an all-time total",
    "a feature that reads a table directly",
    "a population defined by the future",
    "a label that reads the past",
    "overlapping splits",
    "a label from an unfinished window",
    "the label among the features",
]


def published(cluster):
    return cluster.session.table("campaign_marts.churn_shortlist").orderBy("priority").collect()


@pytest.fixture(scope="module")
def before(cluster, campaign):
    return published(cluster)


@pytest.fixture(scope="module")
def build(cluster, before, tmp_path_factory):
    folder = tmp_path_factory.mktemp("leaks")
    events = event_log(customers=400)
    events = events[events["event_at"] >= pd.Timestamp(AS_OF) - pd.Timedelta(days=125)]
    settings = {"churn_events": saved(events, folder / "events.parquet"), "churn_as_of": AS_OF}
    return cluster.dbt(
        folder, "campaign", settings | {"churn_record": True}, project=planted(PLANTED, folder)
    )


@pytest.mark.parametrize("name", PLANTED)
def test_a_leak_fails_its_gate(build, name):
    assert LEAKS[name].gate in build.failed_gates, build.log
    assert LEAKS[name].named in build.log.replace("reads campaign.", "reads ")


def test_nothing_is_trained_recorded_or_published(build, cluster, before):
    assert build.statuses["int_churn__models"] == "skipped"
    assert not build.output.exists()
    assert not (build.folder / "record").exists()
    assert len(before) > 20
    assert published(cluster) == before
