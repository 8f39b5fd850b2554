"""Fitting, choosing and scoring, without dbt."""

import os

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from churn_ml.errors import ChurnError
from churn_ml.modeling import storage, training
from churn_ml.modeling.calibration import Calibrator, prior_shift
from churn_ml.modeling.rows import in_split
from churn_ml.modeling.targets import probability
from churn_ml.modeling.training import choose, fit_stages
from support.rows import FEATURES, model_rows


def chosen(rows):
    return choose(in_split(rows, "train"), in_split(rows, "validation"), FEATURES)


@pytest.fixture(scope="module")
def rows():
    return model_rows(3000)


@pytest.fixture(scope="module")
def blend(rows):
    fits = fit_stages(chosen(rows), rows, scores_labelled_rows=False)
    return next(fit.model for fit in fits if (fit.stage, fit.name) == ("test", "blend"))


def test_the_blend_stays_champion_where_nothing_is_clearly_better(rows):
    assert chosen(rows.assign(churned=rows["Months Active"] < 20)).champion == "blend"


def test_validation_replaces_the_blend_where_trees_are_clearly_better(rows):
    random = np.random.default_rng(0)
    months = rows["Months Active"]
    # The linear half sees the trend and flattens the waves.
    log_odds = (months - 36) / 6 + 4 * np.sin(months / 3)
    bent = rows.assign(churned=random.logistic(size=len(rows)) < log_odds)

    assert chosen(bent).champion == "lightgbm"


@pytest.mark.parametrize(("telling", "kept"), [(3, range(60, 63)), (200, [200])])
def test_a_wide_table_keeps_its_leading_features_unless_the_rest_tell(monkeypatch, telling, kept):
    monkeypatch.setattr(training, "WIDE_CELLS", 0)
    random = np.random.default_rng(0)
    names = [f"column {number:03}" for number in range(200)]
    values = pd.DataFrame(random.normal(size=(3000, len(names))), columns=names)
    log_odds = 3 * values[names[-telling:]].sum(axis=1) / np.sqrt(telling)
    rows = model_rows(3000).join(values).assign(churned=random.logistic(size=3000) < log_odds)

    choice = choose(in_split(rows, "train"), in_split(rows, "validation"), names)
    *_, live = fit_stages(choice, rows, scores_labelled_rows=False)

    assert len(choice.features) in kept
    assert set(names[-telling:]) <= set(choice.features)
    assert np.corrcoef(live.model.raw_scores(rows[choice.features]), log_odds)[0, 1] > 0.9


def test_a_score_owes_nothing_to_column_order_or_to_other_rows(blend, rows):
    together = blend.probabilities(rows)

    pd.testing.assert_frame_equal(blend.probabilities(rows.iloc[:, ::-1]), together)
    pd.testing.assert_frame_equal(blend.probabilities(rows[7:8]), together[7:8], check_exact=True)


def test_unseen_categories_and_missing_numbers_score_inside_0_and_1(blend, rows):
    odd = rows.head(3).assign(Contract=["weekly", None, "monthly"], noise=[np.nan, np.inf, 1e300])

    assert blend.probabilities(odd)["churn_probability"].between(0, 1, "neither").all()


def test_a_missing_column_is_named(blend, rows):
    with pytest.raises(ChurnError, match="Monthly Fee"):
        blend.probabilities(rows.drop(columns="Monthly Fee"))


def test_contributions_add_up_to_the_log_odds(blend, rows):
    base_values = blend.raw_scores(rows) - blend.contributions(rows).sum(axis=1)

    assert np.ptp(base_values) < 1e-9


def test_a_stored_model_scores_the_same(blend, rows):
    restored = storage.loads(storage.dumps(blend))

    pd.testing.assert_frame_equal(restored.probabilities(rows), blend.probabilities(rows))


def test_a_model_stored_in_another_format_says_to_train_again(blend):
    with pytest.raises(ChurnError, match="Run a full build"):
        storage.loads(storage.dumps(blend).removeprefix(storage.FORMAT))


def test_a_stored_model_that_names_anything_else_is_not_run(tmp_path):
    class Stranger:
        def __reduce__(self):
            return os.mkdir, (tmp_path.joinpath("made").as_posix(),)

    with pytest.raises(ChurnError, match="mkdir, which is no part of a churn model"):
        storage.loads(storage.dumps(Stranger()))
    assert not (tmp_path / "made").exists()


def test_a_labelled_customer_is_scored_by_a_fit_that_did_not_see_them(rows):
    choice, customer = chosen(rows), rows.head(1)
    flipped = rows.assign(churned=rows["churned"] ^ (rows.index == 0))

    def live_scores(known):
        *_, live = fit_stages(choice, known, scores_labelled_rows=True)
        return live.model.raw_scores(rows)

    changed = live_scores(rows) != live_scores(flipped)
    assert not changed[customer.index].any()
    assert changed.mean() > 0.7


def test_the_prior_correction():
    corrected = probability(logit(np.array([0.5, 0.7])) + prior_shift(0.5, 0.02))

    assert corrected.round(4).tolist() == [0.02, 0.0455]


def test_calibration_mends_a_timid_tail_and_keeps_the_order():
    random = np.random.default_rng(0)
    true_log_odds = random.normal(size=40_000)
    churned = random.random(40_000) < expit(true_log_odds)
    timid = np.sort(np.where(true_log_odds > 0, true_log_odds / 2, true_log_odds))

    calibrator = Calibrator().fit(timid, churned[np.argsort(true_log_odds)])
    calibrated = calibrator.transform(timid)

    assert np.all(np.diff(calibrated) > 0)
    assert expit(calibrated[-4000:]).mean() == pytest.approx(
        expit(np.sort(true_log_odds)[-4000:]).mean(), abs=0.015
    )
