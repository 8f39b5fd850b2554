"""Any family may become champion, so each must score, explain and be stored like the rest."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB

from churn_ml.modeling import storage
from churn_ml.modeling.learners.base import Encoded
from churn_ml.modeling.model import Model
from churn_ml.modeling.rows import in_split, labels
from churn_ml.search.families import FAMILIES
from churn_ml.search.pipeline import SearchedModel
from support.searches import FEATURES, SIGNALS


@pytest.fixture(scope="module", params=FAMILIES)
def model(request, rows):
    train = in_split(rows, "train")
    unfitted = SearchedModel(request.param, FAMILIES[request.param].defaults, FEATURES, 1)
    return Model(FEATURES, [[clone(unfitted).fit(train)]])


def test_it_ranks_and_its_log_odds_are_on_the_right_scale(model, rows):
    test = in_split(rows, "test")
    probabilities = model.probabilities(test)["raw_probability"]
    truth = 1.2 * (test["Contract"] == "monthly") - test["Months Active"] / 20
    assert roc_auc_score(labels(test), probabilities) > roc_auc_score(labels(test), truth) - 0.08
    assert probabilities.mean() == pytest.approx(labels(test).mean(), abs=0.06)


def test_contributions_add_up_to_the_log_odds_and_find_the_signal(model, rows):
    contributions = model.contributions(rows.head(200))
    assert np.ptp(model.raw_scores(rows.head(200)) - contributions.sum(axis=1)) < 1e-4
    assert set(contributions.abs().mean().nlargest(2).index) == set(SIGNALS)


def test_a_stored_model_scores_one_customer_as_it_scored_all(model, rows):
    loaded = storage.loads(storage.dumps(model))
    assert loaded.raw_scores(rows.iloc[[7], ::-1])[0] == model.raw_scores(rows)[7]


@pytest.mark.parametrize("name", FAMILIES)
def test_a_column_that_is_empty_in_a_fold_does_no_harm(name, rows):
    train = rows.head(200).assign(gappy=np.nan)
    settings = FAMILIES[name].defaults | ({"rounds": 5} if FAMILIES[name].rounds else {})
    fitted = SearchedModel(name, settings, FEATURES, 1).fit(train)
    assert np.isfinite(fitted.raw_scores(rows)).all()


@pytest.mark.parametrize("name", [name for name in FAMILIES if name != "nearest_neighbours"])
def test_with_nothing_to_learn_from_it_gives_the_base_rate(name, rows):
    train = rows.head(200).assign(noise=1.0)
    fitted = SearchedModel(name, FAMILIES[name].defaults, ["noise"], 1).fit(train)
    assert expit(fitted.raw_scores(train)) == pytest.approx(labels(train).mean(), abs=0.02)


@pytest.mark.parametrize("name", [name for name, one in FAMILIES.items() if one.stops_early])
def test_a_booster_stops_when_held_out_rows_stop_gaining(name, rows):
    fitted, held_out = (
        Encoded(part[["Months Active", "noise"]].to_numpy(), labels(part))
        for part in (rows[:500], rows[500:])
    )
    family = FAMILIES[name]
    assert (
        3 < family.learner(family.defaults | {"rounds": 400}, 0).fit(fitted, held_out).rounds_ < 100
    )


def test_naive_bayes_matches_scikit_learn(rows):
    matrix, churned = rows[["Months Active", "noise"]].to_numpy(), labels(rows)
    ours = FAMILIES["naive_bayes"].learner({}, 0).fit(Encoded(matrix, churned))
    theirs = GaussianNB().fit(matrix, churned).predict_log_proba(matrix)
    assert ours.raw_scores(matrix) == pytest.approx(theirs[:, 1] - theirs[:, 0])
