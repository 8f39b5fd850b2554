"""Small seeded inputs with a real signal in them."""

import numpy as np
import pandas as pd

FIRST_DAY = pd.Timestamp("2023-08-01")
AS_OF = "2024-04-01"


def event_log(customers=600, seed=0, until=AS_OF):
    """Each customer buys at their own pace until they leave for good."""
    random = np.random.default_rng(seed)
    span = (pd.Timestamp(until) - FIRST_DAY).days
    starts = random.uniform(-60, span - 10, customers).clip(0)
    lifetimes = np.minimum(random.exponential(130, customers), span - starts)
    counts = 1 + random.poisson(lifetimes * random.uniform(0.03, 0.4, customers))
    owners = np.repeat(np.arange(customers), counts)
    days = starts[owners] + lifetimes[owners] * random.random(len(owners))
    return pd.DataFrame(
        {
            "customer_id": [f"c{owner}" for owner in owners],
            "event_at": FIRST_DAY + pd.to_timedelta((days * 86400).astype(int), unit="s"),
            "amount": (random.uniform(1, 9, len(owners)) * (1 + owners % 7)).round(2),
        }
    )


def labelled_table(customers=1500, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "customer_id": [f"c{number}" for number in range(customers)],
            "Months Active": random.integers(1, 72, customers),
            "Monthly Fee": random.lognormal(3.5, 0.7, customers).round(2),
            "Contract": random.choice(["monthly", "yearly", "two years"], customers),
            "noise": random.normal(size=customers).round(3),
        }
    )
    log_odds = 0.2 - table["Months Active"] / 20 + 1.2 * (table["Contract"] == "monthly")
    return table.assign(churned=random.logistic(size=customers) < log_odds)


def saved(frame, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".csv":
        frame.to_csv(path, index=False)
    else:
        frame.to_parquet(path, index=False)
    return str(path)
