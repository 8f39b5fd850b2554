"""Targets other than churn go the same way: choose, refit, store and score."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics

from churn_ml.modeling import storage
from churn_ml.modeling.rows import in_split
from churn_ml.modeling.targets import Target
from churn_ml.modeling.training import choose, fit_stages
from support.rows import FEATURES, model_rows

# For each loss: the mean that a raw score stands for, a draw around it, and scikit-learn's measure.
LOSSES = {
    "binary": (expit, lambda random, mean: random.binomial(1, mean), metrics.log_loss),
    "poisson": (np.exp, lambda random, mean: random.poisson(mean), metrics.mean_poisson_deviance),
    "gamma": (np.exp, lambda random, mean: random.gamma(4, mean / 4), metrics.mean_gamma_deviance),
    "l2": (np.asarray, lambda random, mean: random.normal(mean), metrics.mean_squared_error),
}


def drawn(loss):
    """Rows with an `outcome` around a known `truth`, and no `churned`."""
    rows, (mean, draw, _) = model_rows(4000).drop(columns="churned"), LOSSES[loss]
    truth = mean((rows["Months Active"] / 24 - (rows["Contract"] == "monthly") - 1).to_numpy())
    return rows.assign(truth=truth, outcome=draw(np.random.default_rng(1), truth))


def chosen(rows, target, **more):
    train, validation = in_split(rows, "train"), in_split(rows, "validation")
    return choose(train, validation, FEATURES, target=target, **more)


def stored_fits(rows, target, scores_labelled_rows=False):
    fits = fit_stages(chosen(rows, target), rows, scores_labelled_rows)
    return [storage.loads(storage.dumps(fit.model)) for fit in fits]


@pytest.mark.parametrize("scores_labelled_rows", [False, True])
@pytest.mark.parametrize("loss", LOSSES)
def test_every_stored_fit_recovers_the_true_mean(loss, scores_labelled_rows):
    rows, target = drawn(loss), Target("outcome", loss)
    models = stored_fits(rows, target, scores_labelled_rows)

    assert [model.target for model in models] == [target] * 7
    for model in models:
        expected = model.predictions(rows[[*FEATURES, "sort_key"]])["expected"]
        assert metrics.r2_score(rows["truth"], expected) > 0.85
        assert expected.mean() == pytest.approx(rows["truth"].mean(), rel=0.05, abs=0.06)


def test_contributions_add_up_to_the_log_of_a_count():
    rows = drawn("poisson")
    blend, *_ = stored_fits(rows, Target("outcome", "poisson"))

    logs = np.log(blend.predictions(rows)["expected"])
    assert np.ptp(logs - blend.contributions(rows).sum(axis=1)) < 1e-9


def test_weights_say_how_much_each_row_counts():
    rows = drawn("l2")
    is_light = rows.index % 2 == 0
    rows = rows.assign(outcome=rows["outcome"] + 4 * is_light, weight=np.where(is_light, 1, 3))

    for model in stored_fits(rows, Target("outcome", "l2", "weight")):
        excess = model.predictions(rows)["expected"] - rows["truth"]
        assert excess.mean() == pytest.approx(4 * 1 / (1 + 3), abs=0.1)


def test_validation_loss_replaces_the_blend_where_trees_are_clearly_better():
    rows = drawn("l2")
    rows["outcome"] += 4 * np.sin(rows["Months Active"] / 3)

    assert chosen(rows, Target("outcome", "l2")).champion == "lightgbm"


@pytest.mark.parametrize(
    ("loss", "scale"), [("binary", 1), ("poisson", 2), ("gamma", 2), ("l2", 1)]
)
def test_differences_in_loss_match_scikit_learn(loss, scale):
    rows, target = drawn(loss), Target("outcome", loss, "Monthly Fee")
    scores = [rows["noise"].to_numpy(), np.zeros(len(rows))]

    ours = [target.losses(one, rows).mean() for one in scores]
    theirs = [
        LOSSES[loss][2](rows["outcome"], target.expected(one), sample_weight=rows["Monthly Fee"])
        for one in scores
    ]
    assert scale * np.diff(ours) == pytest.approx(np.diff(theirs))


def test_a_population_rate_is_refused_for_another_target():
    with pytest.raises(ValueError, match="outcome takes no"):
        chosen(drawn("poisson"), Target("outcome", "poisson"), population_rate=0.02)
