"""The signal that each fit learns from a customer's mix of values."""

from hashlib import md5

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from churn_ml.modeling import storage
from churn_ml.modeling.estimators import LinearModel, TreeModel
from churn_ml.modeling.mixes import MixScorer, Outcomes
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import best_column


def mix(values):
    return "".join(md5(str(value).encode()).hexdigest()[:8] for value in values) or None


def customers(count, seed, signal=0.7):
    """Of 100,000 products, churners lean to the first ten. Each customer has three snapshots."""
    random = np.random.default_rng(seed)
    churned = random.random(count) < 0.3
    leans = random.random(count) < np.where(churned, signal, 0.2)
    baskets = random.integers(20, 100_000, (count, 30))
    baskets[:, 0] = random.integers(10, size=count) + 10 * ~leans
    rows = pd.DataFrame(
        {
            "customer_id": [f"{seed} {number}" for number in range(count)],
            "churned": churned,
            "noise": random.normal(size=count),
            "product__mix": list(map(mix, baskets)),
            "product__latest": baskets[:, 0].astype(str),
        }
    )
    return pd.concat([rows] * 3, ignore_index=True)


def fitted(rows, name="product__mix"):
    scorer = MixScorer()
    return scorer, scorer.fit_transform(rows[name], Outcomes.of(rows, rows["churned"].to_numpy()))


@pytest.mark.parametrize("name", ["product__mix", "product__latest"])
def test_a_few_telling_values_are_found_among_very_many(name):
    scorer, _ = fitted(customers(4000, 0), name)
    new = customers(2000, 1)

    assert roc_auc_score(new["churned"], scorer.transform(new[name])) > 0.72  # At best, 0.75.


def test_no_row_is_scored_by_its_own_customers_labels():
    rows = customers(300, 0)
    is_own = rows["customer_id"] == "0 7"
    flipped = rows.assign(churned=rows["churned"] ^ is_own)
    before, after = fitted(rows)[1], fitted(flipped)[1]

    assert np.array_equal(before[is_own], after[is_own])
    assert not np.array_equal(before[~is_own], after[~is_own])


def test_a_mix_without_signal_seems_to_have_none_even_on_the_fitted_rows():
    rows = customers(10_000, 0, signal=0.2)

    assert roc_auc_score(rows["churned"], fitted(rows)[1]) == pytest.approx(0.5, abs=0.03)


def test_an_effect_is_the_shrunken_excess_of_those_who_have_the_value():
    rows = pd.DataFrame({"customer_id": list("abcdefghij"), "churned": [True] * 5 + [False] * 5})
    scorer, _ = fitted(rows.assign(product__mix=[mix("x")] * 5 + [mix("y")] * 4 + [None]))
    asked = pd.Series([mix("x"), mix("xnew"), mix("y"), None], name="product__mix")

    effect = 5 * 0.5 / (5 + 10)
    assert list(scorer.transform(asked)) == pytest.approx([effect, effect / 2, 0, 0])


@pytest.mark.parametrize("estimator", [LinearModel(), TreeModel(rounds=20)])
def test_a_stored_model_scores_and_explains_a_mix(estimator):
    features, rows, new = ["noise", "product__mix"], customers(1000, 0), customers(500, 1)
    model = Model(features, [[estimator.fit(rows, features)]])
    loaded = storage.loads(storage.dumps(model))

    assert np.array_equal(loaded.raw_scores(new), model.raw_scores(new))
    assert loaded.contributions(new).abs().mean().idxmax() == "product__mix"
    assert loaded.readable(new)["product__mix"].dtype == float


def test_the_simple_rule_is_never_a_learned_column():
    assert best_column(customers(500, 0), ["noise", "product__latest", "product__mix"]) == "noise"
