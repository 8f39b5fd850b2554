"""Tuning, selection, the contest for champion and the comparison of the passes."""

import runpy
import sys

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score

import churn_ml.search
from churn_ml.errors import ChurnError
from churn_ml.modeling.measures import Placements
from churn_ml.modeling.rows import in_split
from churn_ml.modeling.training import Challengers, choose
from churn_ml.search.comparison import compare
from churn_ml.search.families import FAMILIES
from churn_ml.search.outcomes import measure
from churn_ml.search.passes import leaders
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.selection import counts_to_try
from churn_ml.search.splits import splits_of
from churn_ml.search.tuning import best, tune
from support.searches import FEATURES


def test_pruning_starts_after_ten_trials_and_a_pruned_trial_never_wins(rows):
    splits = splits_of(rows, 1, 10_000, None)
    trials = tune("lightgbm", FEATURES, splits, 25, seed=0)
    pruned = [one for one in trials if one.is_pruned]
    assert [one.number for one in trials] == list(range(1, 26))
    assert min(one.number for one in pruned) > 10
    assert all(one.folds_fitted < 3 for one in pruned)
    assert best(trials).folds_fitted == 3
    assert best(trials).fold_auc > trials[0].fold_auc


def test_measures_match_scikit_learn(rows):
    splits = splits_of(rows, 1, 10_000, None)
    outcome = measure(SearchedModel("logistic", {}, FEATURES, 1), splits.train, splits.validation)
    churned = splits.validation.churned
    probabilities = expit(outcome.model.raw_scores(splits.validation.rows))
    assert outcome.auc == pytest.approx(roc_auc_score(churned, probabilities))
    assert outcome.f1 == pytest.approx(f1_score(churned, probabilities > 0.5))
    assert outcome.accuracy == pytest.approx(accuracy_score(churned, probabilities > 0.5))


def test_the_first_pass_always_tunes_a_tree():
    ranked = ["logistic", "naive_bayes", "nearest_neighbours", "xgboost", "lightgbm"]
    assert leaders(ranked, needs_tree=True) == ranked[:4]
    assert leaders(ranked, needs_tree=False) == ranked[:3]
    assert leaders(ranked[1:], needs_tree=True) == ranked[1:4]


@pytest.mark.parametrize(
    ("features", "counts"),
    [(30, [10, 15, 20, 25, 30]), (120, [40, 60, 80, 100, 120]), (2, [1, 2]), (1, [1])],
)
def test_the_ablation_scales_with_the_features(features, counts):
    assert counts_to_try(features) == counts


@pytest.mark.parametrize("is_striped", [True, False])
def test_a_finalist_takes_the_title_only_by_a_clear_gain(rows, is_striped):
    """Neighbours see diagonal stripes, which neither small trees nor a line can."""
    random = np.random.default_rng(0)
    rows = rows.assign(x=random.normal(size=len(rows)), y=random.normal(size=len(rows)))
    features = ["x", "y"] if is_striped else FEATURES
    if is_striped:
        rows["churned"] = np.sin(3 * (rows["x"] + rows["y"])) > 0
    train, validation = in_split(rows, "train"), in_split(rows, "validation")
    finalist = SearchedModel(
        "nearest_neighbours", FAMILIES["nearest_neighbours"].defaults, features, 1
    )
    challengers = Challengers({"tuned_full": [finalist]}, np.ones(len(validation), bool))
    assert (choose(train, validation, features, challengers).champion == "tuned_full") == is_striped


def test_the_interval_covers_a_true_difference_of_zero_however_many_repeats_agree():
    """Repeats on the same test rows repeat those rows' luck, which fools the Wilcoxon test."""
    random = np.random.default_rng(0)
    churned = np.arange(300) < 100
    found = []
    for _ in range(100):
        luck = churned + random.normal(size=(2, 1, 300))
        full, reduced = luck + random.normal(scale=0.1, size=(2, 6, 300))
        found.append(
            compare(*([Placements.of(one, churned) for one in side] for side in (full, reduced)))
        )
    assert (
        0.9 <= np.mean([one.auc_difference_low < 0 < one.auc_difference_high for one in found]) < 1
    )
    assert np.mean([one.wilcoxon_p_value < 0.05 for one in found]) > 0.5


def test_one_repeat_has_an_interval_but_no_p_value():
    random = np.random.default_rng(0)
    churned = np.arange(400) < 100
    good, poor = (
        Placements.of(size * churned + random.normal(size=400), churned) for size in (2, 0)
    )
    found = compare([good], [poor])
    assert found.auc_difference_low < poor.auc - good.auc < found.auc_difference_high < 0
    assert found.wilcoxon_p_value is None
    assert compare([good] * 3, [good] * 3).wilcoxon_p_value == 1


def test_without_the_extra_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(ChurnError, match=r"needs optuna\. .*pip install '.*churn\[search\]'"):
        runpy.run_path(churn_ml.search.__file__)
