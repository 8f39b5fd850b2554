"""No gate stops or warns on healthy data. CHURN_CLEAN_SEEDS=200 measures how often one does."""

import os

import pytest

from churn_ml.steps.monitoring import sample_live, sample_reference
from churn_ml.steps.training import train
from support.clean import clean_shop, clean_table
from support.sandbox import Sandbox

pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("CHURN_CLEAN_SEEDS", 4))))


def alarms(sandbox, *gates):
    return [
        f"{gate}: {message}"
        for gate in gates
        for message in sandbox.read(f"gate_churn__{gate}", "severity <> 'note'")["message"]
    ]


def drift_of(sandbox):
    """Trains on the sandbox's rows, and samples what the drift is measured on."""
    names = ["settings", "findings", "feature_catalog", "model_rows", "finalists"]
    settings, findings, catalog, rows, finalists = (
        sandbox.relation(f"int_churn__{name}") for name in names
    )
    models = sandbox.connection.from_arrow(train(settings, findings, catalog, rows, finalists))
    return {
        "int_churn__reference_values": sample_reference(settings, models, rows).to_pandas(),
        "int_churn__live_values": sample_live(models, rows).to_pandas(),
    }


def test_a_healthy_log(healthy_build, campaign, seed):
    events, customers = clean_shop(seed)
    given = {"base_churn__events": events, "base_churn__customers": customers}
    sandbox = Sandbox(healthy_build, "int_churn__findings", **given)
    gates = ["history", "volume", "events", "leak_screen", "hindsight", "attribute_history"]
    found = alarms(sandbox, *gates)
    found += list(sandbox.read("gate_churn__events", "severity = 'note'")["message"])

    if alarms(sandbox, "examples") == []:
        trained = Sandbox(healthy_build, "int_churn__feature_descriptions", **drift_of(sandbox))
        scoring = Sandbox(campaign.repeat, int_churn__drift=trained.read("int_churn__drift"))
        found += alarms(trained, "drift") + alarms(scoring, "drift")
    assert not found, found


def test_a_healthy_table(table_build, seed):
    sandbox = Sandbox(table_build, base_churn__table=clean_table(seed))
    assert alarms(sandbox, "leak_screen", "copies") == []
