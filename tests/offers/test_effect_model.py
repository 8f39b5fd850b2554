"""The effect model on plain frames, against planted truths."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from churn_ml.modeling import storage
from churn_ml.modeling.effects.chances import contact_chances
from churn_ml.modeling.effects.model import fit_effect
from churn_ml.modeling.effects.rate import believed_rate
from churn_ml.modeling.effects.trial import CHANCE, IS_CONTACT, RISK

FEATURES = ["usage", "age", "plan"]


def customers(count, seed):
    random = np.random.default_rng(seed)
    rows = pd.DataFrame(random.normal(size=(count, 2)), columns=["usage", "age"])
    keys = [f"{number:06x}" for number in range(count)]
    rows = rows.assign(customer_id=keys, sort_key=keys, plan=random.choice(["a", "b"], count))
    return rows.assign(**{RISK: expit(-0.6 - 0.7 * rows["usage"])})


def trial(count, reduction, chance=lambda rows: 0.7, seed=0):
    rows, random = customers(count, seed), np.random.default_rng([seed, 1])
    rows[CHANCE] = chance(rows)
    rows[IS_CONTACT] = random.random(count) < rows[CHANCE]
    return rows.assign(churned=random.random(count) < rows[RISK] - rows[IS_CONTACT] * reduction(rows))


def saving(share):
    return lambda rows: share * rows[RISK]


def by_plan(rows):
    return np.where(rows["plan"] == "a", 0.6 * rows[RISK], -0.2 * (1 - rows[RISK]))


@pytest.fixture(scope="module")
def personal():
    return fit_effect(trial(6000, by_plan), FEATURES, moving=["age"])


def test_a_small_trial_leaves_the_assumption_as_it_is():
    model, today = fit_effect(trial(90, saving(0.1), lambda rows: 0.5), FEATURES), customers(50, 9)
    predicted = model.predictions(today, 0.3)

    assert fit_effect(trial(40, saving(0.1)), FEATURES) is None
    assert model.stage == "assumed"
    assert list(predicted["churn_reduction"]) == list(0.3 * today[RISK])
    assert not predicted["is_learned"].any()
    assert model.predictions(today, None)["churn_reduction"].isna().all()


@pytest.mark.parametrize(("assumed", "measured"), [(0.3, 0.1), (0.1, 0.5), (0.01, 0.4)])
def test_the_rate_moves_to_the_measured_one_as_that_grows_surer(assumed, measured):
    misses = [abs(believed_rate(measured, it, assumed) - measured) for it in (0.2, 0.1, 0.005)]
    assert abs(assumed - measured) > misses[0] > misses[1] > misses[2]
    assert misses[2] < 0.002


def test_only_clear_harm_turns_the_rate_negative():
    assert 0 < believed_rate(-0.15, 0.1, 0.3) < 0.1
    assert believed_rate(-0.25, 0.1, 0.3) == -0.25


def test_one_rate_is_measured_honestly_whatever_the_chances_and_never_taken_for_many():
    def chance(rows):
        return np.where(rows["usage"] < 0, 0.9, 0.3)

    models = [fit_effect(trial(2000, saving(0.25), chance, seed), FEATURES) for seed in range(100)]
    misses = np.array([(model.rate - 0.25) / model.error for model in models])

    assert {model.stage for model in models} == {"measured"}
    assert abs(misses.mean()) < 0.3
    assert 0.8 < misses.std() < 1.15


def test_at_the_measured_stage_the_ranking_is_by_risk():
    today = customers(500, 9).query("usage.abs() < 2")
    predicted = fit_effect(trial(3000, saving(0.4)), FEATURES).predictions(today, 0.1)

    assert np.ptp(predicted["churn_reduction"] / today[RISK]) < 1e-12
    assert predicted["is_learned"].all()


def test_differences_are_learned_harm_included(personal):
    today = customers(2000, 9)
    predicted = personal.predictions(today, 0.3)["churn_reduction"]

    assert personal.stage == "personal"
    assert np.abs(predicted - by_plan(today)).mean() < 0.06
    assert (predicted[today["plan"] == "b"] < 0).mean() > 0.95


def test_those_who_are_sure_to_go_are_not_priced_as_if_they_could_be_saved():
    def fading(rows):
        return 0.5 * rows[RISK] * (rows[RISK] < 0.5)

    today = customers(2000, 9)
    predicted = fit_effect(trial(20_000, fading), FEATURES).predictions(today, 0.3)["churn_reduction"]
    assert predicted[today[RISK] > 0.65].mean() < 0.4 * predicted[today[RISK] < 0.45].mean()


@pytest.mark.parametrize("change", [{"plan": "new"}, {"usage": 9.0}, {RISK: 0.999}])
def test_customers_unlike_any_who_were_listed_get_the_cautious_estimate(personal, change):
    strangers = customers(200, 9).assign(plan="a").assign(**change)
    predicted = personal.predictions(strangers, 0.05)

    assert not predicted["is_learned"].any()
    assert (predicted["churn_reduction"] <= 0.05 * strangers[RISK]).all()


def test_a_feature_that_moves_with_the_calendar_makes_nobody_a_stranger(personal):
    old, older = (personal.predictions(customers(200, 9).assign(age=age), 0.3) for age in (9, 99))
    assert old["is_learned"].all()
    assert old.equals(older)


def test_a_trial_row_is_scored_by_a_fit_that_its_outcome_did_not_shape(personal):
    rows = trial(6000, by_plan)
    rows.loc[0, "churned"] = not rows.loc[0, "churned"]
    flipped = fit_effect(rows, FEATURES)
    held_out, whole = (
        abs(getattr(flipped, name).raw_scores(rows[:1]) - getattr(personal, name).raw_scores(rows[:1]))
        for name in ("held_out_differences", "differences")
    )
    # It still has a six-thousandth part in the average, and in the members' shares.
    assert held_out < whole / 2


def test_a_stored_model_scores_alike_in_any_batch(personal):
    today = customers(300, 9)
    loaded = storage.loads(storage.dumps(personal))
    assert loaded.predictions(today[7:20], 0.3).equals(personal.predictions(today, 0.3)[7:20])


def test_chances_that_were_not_recorded_are_the_share_or_else_are_learned():
    even = trial(4000, saving(0))
    uneven = trial(4000, saving(0), lambda rows: np.where(rows["plan"] == "a", 0.8, 0.3))

    assert set(contact_chances(even, FEATURES)) == {even[IS_CONTACT].mean()}
    assert np.abs(contact_chances(uneven, FEATURES) - uneven[CHANCE]).mean() < 0.04
