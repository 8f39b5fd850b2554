"""A first look at each column of the training rows."""

import numpy as np
import pandas as pd

from churn_ml.modeling.encoding import Encoder
from churn_ml.modeling.measures import column_auc
from churn_ml.modeling.mixes import MixScorer, Outcomes, learned_in
from churn_ml.modeling.parallel import one_thread
from churn_ml.modeling.rows import labels, sample

MOST_ROWS = 10_000


def profile(train: pd.DataFrame, features: list[str]) -> pd.DataFrame:
    rows = sample(train, MOST_ROWS)
    columns, churned = rows[features].copy(), labels(rows)
    for name in learned_in(rows, features):
        columns[name] = MixScorer().fit_transform(rows[name], Outcomes.of(rows, churned))
    described = pd.DataFrame(
        {
            "missing_share": train[features].isna().mean(),
            "skew": train[features].select_dtypes("number").skew(),
            "churn_auc": {name: column_auc(columns[name], churned) for name in features},
        }
    )
    return described.join(strongest_correlates(columns))


def strongest_correlates(columns: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlation. A category counts by whichever of its levels correlates most."""
    encoder = Encoder().fit(columns)
    ranks = pd.DataFrame(encoder.transform(columns)).rank()
    centred = (ranks - ranks.mean()).fillna(0).to_numpy()
    lengths = np.linalg.norm(centred, axis=0)
    scaled = centred / np.where(lengths > 0, lengths, 1)
    with one_thread():
        correlations = np.round(scaled.T @ scaled, 9)

    sources = np.asarray(encoder.sources_)
    correlations[sources[:, None] == sources] = 0
    partners = np.abs(correlations).argmax(axis=1)
    pairs = pd.DataFrame(
        {
            "correlate": sources[partners],
            "correlation": correlations[range(len(sources)), partners],
        },
        index=sources,
    )
    pairs = pairs[pairs["correlation"] != 0].sort_values("correlation", key=abs, kind="stable")
    return pairs[~pairs.index.duplicated(keep="last")]
