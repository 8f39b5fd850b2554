"""The learned gap, in worlds where the true one is known."""

import numpy as np
import pandas as pd
import pytest

from churn_ml.modeling import storage
from churn_ml.revenue.model import RevenueModel, Terms

TERMS = Terms(horizon_days=30, value_days=90, follow_up_days=90, is_billed=False)
FEATURES = ["active_days_per_month", "active_days_total", "spend_total"]


def world(gone_share, half_life, size=12_000):
    """Customers of a known pace. Some have left unseen, and the rest leave at a steady rate."""
    random = np.random.default_rng(0)
    pace, amount = random.uniform(0.02, 0.1, size), random.lognormal(3, 0.5, size)
    last_day = (random.random(size) > gone_share) * random.exponential(half_life / np.log(2), size)

    def visits(start, end):
        return random.poisson(pace * (last_day.clip(start, end) - start))

    early, middle, last, rest = visits(0, 30), visits(30, 60), visits(60, 90), visits(90, 365)
    return pd.DataFrame(
        {
            "customer_id": np.arange(size),
            "active_days_per_month": 30 * pace,
            "active_days_total": 365 * pace,
            "spend_total": 365 * pace * amount,
            "churned": early == 0,
            "early_visits": early,
            "later_visits": middle + last,
            "early_revenue": amount * early,
            "later_revenue": amount * (middle + last),
            "last_revenue": amount * last,
            "actual_revenue": amount * (early + middle + last),
            "year": amount * (early + middle + last + rest),
        }
    )


def gap_seen(rows):
    bands = pd.qcut(rows["active_days_per_month"], 8)
    means = rows.groupby([bands, "churned"], observed=True)["year"].mean().unstack()
    return (means[False] - means[True]).mean()


@pytest.mark.parametrize(
    ("gone_share", "half_life"), [(0.3, 120), (0.3, 600), (0, 1e6)], ids=["brief", "long", "pause"]
)
def test_the_value_is_the_gap_of_the_following_year(gone_share, half_life):
    rows = world(gone_share, half_life)
    gaps = RevenueModel.fitted(rows, np.full(len(rows), True), FEATURES, TERMS).predictions(rows)
    value = gaps["measured_gap"] + gaps["extended_gap"]

    assert value.mean() == pytest.approx(gap_seen(rows), rel=0.25)
    assert gaps["expected_revenue"].sum() == pytest.approx(rows["actual_revenue"].sum(), rel=0.03)


def test_a_few_rows_give_finite_values_that_survive_storing():
    rows = world(0.3, 300, size=40)
    rows.loc[0, "spend_total"] = -50
    fitted = RevenueModel.fitted(rows, np.full(len(rows), False), FEATURES, TERMS)
    model = storage.loads(storage.dumps(fitted))
    gaps = model.predictions(rows)

    assert np.isfinite(gaps).all(axis=None)
    assert gaps["measured_gap"].min() > 0
    assert not gaps["extended_gap"].any()
