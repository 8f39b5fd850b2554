"""The Qini curve and the effect by group: their own SQL, on trials of known effect."""

import numpy as np
import pandas as pd
import pytest

from support.sandbox import Sandbox


def held_out(seed, gain, size=1500):
    """The offer saves `gain` of the half that the model ranks first, and 0.1 of everyone."""
    random = np.random.default_rng(seed)
    chance, score = random.choice([0.5, 0.85], size), random.random(size)
    is_contact = random.random(size) < chance
    has_stayed = random.random(size) < 0.4 + is_contact * (0.1 + gain * (score > 0.5))
    rows = {
        "offer": "call",
        "sort_key": np.arange(size).astype(str),
        "segment": random.choice(list("abcdef"), size),
        "is_contact": is_contact,
        "chance": chance,
        "churn_probability": random.random(size),
        "churn_reduction": score,
        "surprise": has_stayed - 0.5,
    }
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def mart(offers_build):
    sandbox = Sandbox(offers_build, int_churn__held_out_effects=[])

    def run(name, rows):
        sandbox.connection.register("given", rows)
        sandbox.connection.execute(
            "create or replace table int_churn__held_out_effects as from given"
        )
        return sandbox.connection.sql(sandbox.compiled[name]).df()

    return run


def test_the_qini_intervals_cover_the_truth(mart):
    trials = pd.concat(held_out(seed, 0.3, 600).assign(offer=str(seed)) for seed in range(200))
    curves = mart("churn_qini", trials).query("share_contacted == 0.5")
    truths = [
        ("learned", "saved_share", 0.2),
        ("learned", "qini_area", 0.3 / 8),
        ("learned", "area_over_risk", 0.3 / 8),
        ("risk", "saved_share", 0.125),
        ("risk", "qini_area", 0),
    ]
    for ranking, name, truth in truths:
        runs = curves[curves["ranking"] == ranking]
        assert (
            0.91
            <= ((runs[f"{name}_low"] <= truth) & (truth <= runs[f"{name}_high"])).mean()
            <= 0.99
        )


def test_a_ranking_of_ties_is_a_straight_line(mart):
    curve = mart("churn_qini", held_out(0, 0.3).assign(churn_reduction=0.1))
    curve = curve.query("ranking == 'learned'").sort_values("share_contacted")
    line = curve["share_contacted"] * curve["saved_share"].iloc[-1]

    assert list(curve["saved_share"]) == pytest.approx(list(line))
    assert (curve["qini_area"] == 0).all()


def test_among_eleven_equal_groups_one_stands_out_at_most_one_time_in_twenty(mart):
    runs = [mart("churn_uplift_groups", held_out(seed, 0)) for seed in range(100)]

    assert len(runs[0]) == 12
    assert sum(groups["stands_out"].any() for groups in runs) <= 9
    assert np.mean([groups["churn_reduction"].mean() for groups in runs]) == pytest.approx(
        0.1, abs=0.01
    )


def test_a_group_with_a_handful_of_controls_gets_no_estimate(mart):
    rows = held_out(0, 0)
    rows.loc[:30, "segment"] = "tiny"
    (tiny,) = mart("churn_uplift_groups", rows).query("group_name == 'tiny'").itertuples()

    assert pd.isna(tiny.churn_reduction)
    assert not tiny.stands_out
