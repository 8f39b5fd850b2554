"""How long the gap between those who stay and those who churn lasts."""

import numpy as np
import pandas as pd

from churn_ml.modeling.rows import Floats

YEAR = 365

# Where the data says little, the answer is a middling one of the half-lives between these.
SHORTEST_HALF_LIFE, LONGEST_HALF_LIFE = 14, 10 * YEAR


def days_worth(halves: pd.DataFrame, start: int, end: int, since: int) -> float:
    """What the gap from day `since` to a year adds up to, in days of its mean over [start, end).

    `halves` has a row per customer, with their part of the daily gap in each half of that window.
    Each half-life counts by how well it explains the fall from the first to the second.
    """
    # A gap that has outlasted the horizon does not halve in less.
    shortest = max(SHORTEST_HALF_LIFE, start)
    rates: Floats = np.log(2) / np.geomspace(shortest, LONGEST_HALF_LIFE, 200)
    length = end - start
    falls = np.exp(-rates * length / 2)
    first, second = halves.sum().to_numpy()
    spread = np.cov(halves.to_numpy().T, bias=True) * len(halves)
    variances = spread[1, 1] - 2 * falls * spread[0, 1] + falls**2 * spread[0, 0]
    misfits = (second - falls * first) ** 2 / np.maximum(variances, 1e-12) / 2

    def faded(day: int) -> Floats:
        return np.exp(-rates * (day - start))

    worths = length * (faded(min(since, YEAR)) - faded(YEAR)) / (1 - faded(end))
    return float(np.average(worths, weights=np.exp(misfits.min() - misfits)))
