"""Inputs for the full search."""

import numpy as np

from support.logs import labelled_table

FULL_SEARCH = {
    "churn_search": "full",
    "churn_search_trials": 2,
    "churn_search_repeats": 2,
    "churn_search_rows": 600,
}
SIGNALS = ["Contract", "Months Active"]
FEATURES = sorted([*SIGNALS, "Monthly Fee", "noise", "gappy", "huge"])


def wide_table():
    """Two features that matter, and four that do not. It names its own splits."""
    table = labelled_table()
    random = np.random.default_rng(1)
    return table.assign(
        gappy=np.where(random.random(len(table)) < 0.3, np.nan, random.random(len(table))),
        huge=10 ** random.uniform(0, 60, len(table)),
        split=random.choice(["train", "validation", "test"], len(table), p=[0.6, 0.2, 0.2]),
    )
