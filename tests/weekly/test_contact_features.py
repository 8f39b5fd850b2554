"""A contact before the snapshot is a feature. A listing changes nothing else."""

import shutil
from pathlib import Path

import pandas as pd

from support.builds import copy_project, dbt

CONTACT_FEATURES = ["retention_contacts", "days_since_retention_contact"]
EXAMPLES = "from churn_examples order by snapshot_date, customer_id"


def test_only_contacts_before_the_snapshot_count(campaign):
    contacts = campaign.last.marts("from churn_contacts where arm = 'contact'")
    dates = contacts.groupby("customer_id")["snapshot_date"].agg(list)
    examples = campaign.last.warehouse(EXAMPLES).fillna({"days_since_retention_contact": -1})

    for row in examples.itertuples():
        ages = [(row.snapshot_date - day).days for day in dates.get(row.customer_id, [])]
        ages = [age for age in ages if age > 0]
        assert row.retention_contacts == len(ages)
        assert row.days_since_retention_contact == min(ages, default=-1)
    assert "retention_contacts" in set(campaign.last.marts("from churn_drift")["feature"])


def test_a_recorded_campaign_leaves_labels_and_test_rows_as_they_were(campaign, tmp_path):
    settings = campaign.settings | {"churn_as_of": "2024-02-26"}
    unrecorded = dbt(tmp_path, settings, "run", "--select", "+churn_examples").check()
    examples = unrecorded.warehouse(EXAMPLES)
    tested = campaign.last.marts("from churn_predictions where is_champion and split = 'test'")

    recorded = campaign.last.warehouse(EXAMPLES)
    pd.testing.assert_frame_equal(recorded.drop(columns=CONTACT_FEATURES), examples)
    assert sorted(tested["customer_id"]) == list(examples.query("split == 'test'")["customer_id"])


def test_the_replay_catches_a_contact_on_the_day_of_the_snapshot(campaign, tmp_path):
    model = copy_project(tmp_path / "project") / "models/features/int_churn__contact_features.sql"
    model.write_text(model.read_text().replace("snapshot_date > ", "snapshot_date >= "))
    shutil.copytree(Path(__file__).with_name("record_v1"), tmp_path / "record")
    command = ("build", "--select", "+gate_churn__feature_replay")
    build = dbt(tmp_path, campaign.settings, *command, project=tmp_path / "project")

    assert build.failed_gates == {"feature_replay"}
    assert "The feature retention_contacts leaks the future" in build.log
