"""Three different reasons for each customer, from their own SHAP values."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from churn_ml.explaining.wording import Feature

REASONS = 3


class Reason(NamedTuple):
    customer_id: str
    reason_rank: int
    theme: str
    feature: str
    contribution: float
    reason: str


def reasons(
    rows: pd.DataFrame, contributions: pd.DataFrame, catalog: Mapping[str, Feature]
) -> Iterator[Reason]:
    """The themes that raise risk most, each told by its strongest feature.

    A customer can be listed for their value, with little against them. What lowers their risk
    most then fills the remaining places, and says so.
    """
    features = [catalog[name] for name in contributions.columns]
    theme_numbers, themes = pd.factorize(np.array([feature.theme for feature in features]))
    members = [np.flatnonzero(theme_numbers == number) for number in range(len(themes))]
    values = contributions.to_numpy()
    totals = np.column_stack([values[:, columns].sum(axis=1) for columns in members])
    strongest = np.lexsort((-np.abs(totals), totals < 0), axis=1)

    leaders = np.column_stack(
        [
            columns[np.argmax(values[:, columns] * totals[:, [theme]], axis=1)]
            for theme, columns in enumerate(members)
        ]
    )

    names = list(rows.columns)
    for position, cells in enumerate(rows.to_numpy(dtype=object)):
        row = dict(zip(names, cells, strict=True))
        telling = (theme for theme in strongest[position] if totals[position, theme] != 0)
        for rank, theme in enumerate(islice(telling, REASONS), start=1):
            total, feature = totals[position, theme], features[leaders[position, theme]]
            words = feature.in_words(row)
            yield Reason(
                row["customer_id"],
                rank,
                feature.theme,
                feature.label,
                total,
                words if total > 0 else f"lowers risk: {words}",
            )
