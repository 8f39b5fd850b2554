"""Healthy inputs of many shapes, to count false alarms on."""

import numpy as np
import pandas as pd

from support.logs import AS_OF


def clean_shop(seed):
    """Small or large, bursty, with seasons, quiet weekends, a promotion and honest attributes."""
    random = np.random.default_rng(seed)
    count, span = random.choice([120, 300, 1000, 3000]), random.integers(200, 700)
    joined = random.uniform(-150, span, count).clip(0)
    stayed = np.minimum(random.exponential(random.uniform(120, 600), count), span - joined)
    pace = random.lognormal(np.log(random.uniform(0.05, 0.5)), random.uniform(0.3, 1), count)
    owners = np.repeat(np.arange(count), random.poisson(stayed * pace.clip(max=3)))
    days = joined[owners] + stayed[owners] * random.random(len(owners))
    times = (pd.Timestamp(AS_OF) - pd.to_timedelta(span - days, unit="D")).floor("s")

    swing = random.choice([0, 0.3, 0.7])
    season = (1 + swing * np.sin(days / 58 + random.uniform(0, 7))) / (1 + swing)
    weekday = np.where(times.day_of_week < 5, 1, random.choice([0, 0.3, 1]))
    types = random.choice(
        ["order", "view", "return", "email"], len(owners), p=[0.3, 0.5, 0.05, 0.15]
    )
    is_promotion = (abs(days - random.uniform(0, span)) < 15) & (random.random(len(owners)) < 0.4)
    size = random.lognormal(3, 0.8, count)
    events = pd.DataFrame(
        {
            "customer_id": [f"c{owner}" for owner in owners],
            "event_at": times,
            "event_type": np.where(is_promotion, "promotion", types),
            "amount": (size[owners] * random.lognormal(0, 0.6, len(owners))).round(2),
        }
    )[random.random(len(owners)) < season * weekday]
    lines = random.geometric(random.choice([1, 0.3]), len(events))

    honest = [pace, size, pace * size, joined, random.random(count)][seed % 5]
    customers = pd.DataFrame(
        {
            "customer_id": [f"c{number}" for number in range(count)],
            "seats": (100 * honest * random.lognormal(0, 0.1, count)).round(),
        }
    )
    has_profile = random.random(count) < random.choice([0.3, 1])
    return events.loc[events.index.repeat(lines)], customers[has_profile]


def clean_table(seed):
    """Small or large, churn rare or common, columns strong, and coarse enough to repeat."""
    random = np.random.default_rng(seed)
    count = random.choice([150, 600, 3000, 10_000])
    churned = random.random(count) < random.choice([0.03, 0.1, 0.3, 0.5, 0.8])
    digits = random.choice([0, 1, 3])

    def column(strength):
        return (strength * churned + random.normal(size=count)).round(digits)

    return pd.DataFrame(
        {
            "customer_id": [f"c{number}" for number in range(count)],
            "churned": churned,
            # Up to an AUC of 0.86.
            "noise": column(random.uniform(0, 1.5)),
            "Monthly Fee": np.where(
                random.random(count) < 0.1 + 0.2 * churned, np.nan, column(0.3)
            ),
            "Months Active": column(-1).round(),
            "Contract": np.where(column(1) > 1, "monthly", "yearly"),
        }
    )
