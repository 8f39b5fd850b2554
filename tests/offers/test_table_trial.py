"""A labelled table whose rows come from a randomised trial."""

import numpy as np
import pytest

from support.builds import dbt
from support.logs import labelled_table, saved
from support.sandbox import Sandbox

LEARNING = ("run", "--select", "+churn_uplift", "+churn_qini", "+gate_churn__offers")


@pytest.fixture(scope="module")
def trial_build(shared_build):
    """The email saves 80% of those on a monthly contract. The letter does nothing."""

    def make(folder):
        table, random = labelled_table(7000), np.random.default_rng(1)
        table["Group"] = random.choice(["Email", "email", "Letter", "None sent", "None sent"], 7000)
        is_moved = (table["Group"].str.lower() == "email") & (table["Contract"] == "monthly")
        table["churned"] &= ~(is_moved & (random.random(7000) < 0.8))
        settings = {
            "churn_table": saved(table, folder / "table.csv"),
            "churn_table_columns": {"arm": "Group"},
            "churn_control_arm": "None sent",
        }
        return dbt(folder, settings, *LEARNING)

    return shared_build("trial", make).check()


def test_each_arm_is_an_offer_and_no_feature(trial_build):
    stages = trial_build.warehouse("from int_churn__offers").set_index("offer")["stage"]
    features = trial_build.warehouse("from int_churn__feature_catalog")["label"]

    assert stages.to_dict() == {"Email": "personal", "Letter": "measured"}
    assert set(features) == {"Months Active", "Monthly Fee", "Contract", "noise"}
    assert trial_build.warehouse("from gate_churn__offers").empty


def test_the_effect_is_learned_without_an_assumed_rate(trial_build):
    rows = trial_build.warehouse("from churn_uplift join stg_churn__table using (customer_id)")
    means = rows.pivot_table("churn_reduction", "Contract", "offer")
    curve = trial_build.warehouse("from churn_qini where offer = 'Email' and ranking = 'learned'")

    assert means.loc["monthly", "Email"] > 0.2
    assert means.drop("monthly").abs().max(axis=None) < 0.05
    assert curve["area_over_risk_low"].min() > 0


@pytest.mark.parametrize(
    ("change", "severity", "words"),
    [
        ({"controls": 0}, "error", "Set churn_control_arm"),
        ({"has_one_chance": False}, "warning", "not everyone had the same chance"),
        ({"offer": ["Email", "Fax"]}, "warning", "is not used, since no offer has that name"),
    ],
)
def test_arms_that_are_no_trial_of_the_offers_are_named(trial_build, change, severity, words):
    models = trial_build.warehouse("from int_churn__effect_models order by offer").assign(**change)
    sandbox = Sandbox(trial_build, int_churn__effect_models=models)
    (finding,) = sandbox.read("gate_churn__offers").itertuples()

    assert finding.severity == severity
    assert words in finding.message


def test_a_discount_needs_amounts(trial_build):
    offers = trial_build.warehouse("from int_churn__offers").assign(discount=0.1)
    sandbox = Sandbox(trial_build, int_churn__offers=offers)
    (message,) = sandbox.read("gate_churn__offers", "severity = 'error'")["message"]
    assert "no input says what customers spend" in message
