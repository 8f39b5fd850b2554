"""Learns one number from the set of products, stores or other values that a customer has had.

SQL writes that set as a run of digests, in a column whose name ends in `MIX`. The favourite and the
latest value are sets of one: there may be too many to give each a column.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype
from scipy import sparse

from churn_ml.modeling.rows import Floats

MIX = "__mix"
LEARNED = (MIX, "__favourite", "__latest")
DIGEST = np.dtype("<u8")
"""Eight characters, read as one number."""

FOLDS = 5
# A rarer value would only give back the outcomes of the few customers who have it.
LEAST_CUSTOMERS = 5
# Each value's effect is shrunk as if so many more customers had it alone, and were average.
PRIOR_CUSTOMERS = 10


def learned_in(rows: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """The columns that a model reads through a `MixScorer`."""
    return [name for name in names if name.endswith(LEARNED) and not is_numeric_dtype(rows[name])]


def mixes_in(rows: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """Those of them that mean nothing to a reader until they are scored."""
    return [name for name in learned_in(rows, names) if name.endswith(MIX)]


def plain_in(rows: pd.DataFrame, names: Iterable[str]) -> list[str]:
    return [name for name in names if not learned_in(rows, [name])]


@dataclass(frozen=True)
class Outcomes:
    """What a mix is learned from: each row's label, and whose it is."""

    labels: Floats
    customers: NDArray[np.intp]
    folds: NDArray[np.intp]

    @classmethod
    def of(cls, rows: pd.DataFrame, labels: NDArray[np.generic]) -> Self:
        # Folds go by customer, who has much the same mix and outcome from one snapshot to the next.
        customers, _ = pd.factorize(rows["customer_id"], sort=True)
        return cls(labels.astype(float), customers, customers % FOLDS)


class MixScorer:
    """Adds up, over a row's values, how far from average those who had them turned out."""

    def fit_transform(self, mixes: pd.Series, outcomes: Outcomes) -> Floats:
        """Each of these rows is scored by what the customers of the other folds show."""
        digests, sizes = _digests(mixes)
        positions, values = pd.factorize(digests, sort=True)
        shares = _shares(positions, sizes, len(values))
        holders = _holders(shares, outcomes.customers)
        rows_per_customer = len(mixes) / (outcomes.customers.max() + 1)

        # A column for each fold to leave out, and a last that leaves out none.
        is_used = outcomes.folds[:, None] != np.arange(FOLDS + 1)
        labels = outcomes.labels[:, None]
        averages = (labels * is_used).sum(axis=0) / np.maximum(is_used.sum(axis=0), 1)
        effects = (shares.T @ ((labels - averages) * is_used)) / (
            shares.T @ is_used + PRIOR_CUSTOMERS * rows_per_customer
        )
        is_common = holders >= LEAST_CUSTOMERS
        effects[~is_common] = 0

        self.values_, self.effects_ = values[is_common], effects[is_common, FOLDS]
        return np.asarray((shares @ effects)[np.arange(len(mixes)), outcomes.folds])

    def transform(self, mixes: pd.Series) -> Floats:
        digests, sizes = _digests(mixes)
        positions = pd.Index(self.values_).get_indexer(pd.Index(digests))
        # A value that is rare or new falls on one more column, which has no effect.
        width = len(self.values_) + 1
        return np.asarray(_shares(positions % width, sizes, width) @ np.append(self.effects_, 0))


def _digests(mixes: pd.Series) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """All rows' digests end to end, and how many each row has."""
    if not str(mixes.name).endswith(MIX):
        values = mixes.dropna().astype(str).str.lower().to_numpy(dtype=object)
        return pd.util.hash_array(values), np.asarray(mixes.notna(), np.int64)
    texts = mixes.fillna("").tolist()
    sizes = np.fromiter(map(len, texts), np.int64, len(texts)) // DIGEST.itemsize
    return np.frombuffer("".join(texts).encode(), DIGEST), sizes


def _shares(positions: NDArray[np.intp], sizes: NDArray[np.int64], width: int) -> sparse.csr_array:
    """A row of unit length for each mix, so that a wide one does not drown the rest."""
    weights = np.repeat(1 / np.sqrt(np.maximum(sizes, 1)), sizes)
    return sparse.csr_array((weights, positions, np.append(0, sizes.cumsum())), (len(sizes), width))


def _holders(shares: sparse.csr_array, customers: NDArray[np.intp]) -> NDArray[np.int64]:
    """How many customers have each value at any snapshot."""
    rows = np.arange(len(customers))
    by_customer = sparse.csr_array((np.ones(len(rows)), (customers, rows))) @ shares
    return np.bincount(by_customer.indices, minlength=shares.shape[1])
