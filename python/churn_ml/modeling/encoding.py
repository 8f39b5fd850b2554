"""Turns feature columns into the matrices that estimators take."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype
from sklearn.base import BaseEstimator, TransformerMixin

from churn_ml.errors import ChurnError
from churn_ml.modeling.mixes import MixScorer, Outcomes, learned_in
from churn_ml.modeling.rows import Floats

MOST_LEVELS = 30
LEAST_ROWS_PER_LEVEL = 10
BLOCK_CELLS = 8_000_000


class Encoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Numbers as they are, then one 0/1 column for each common level of each category.

    A missing category is a level of its own. Rare and unseen levels are all zeros.
    `sources_` names the feature behind each column.
    """

    def fit(self, features: pd.DataFrame, labels: object = None) -> Self:
        names = list(features.columns)
        self.numbers_ = [name for name in names if is_numeric_dtype(features[name])]
        self.levels_ = {
            name: _common_levels(features[name]) for name in names if name not in self.numbers_
        }
        self.sources_ = self.numbers_ + [
            name for name, levels in self.levels_.items() for _ in levels
        ]
        return self

    def transform(self, features: pd.DataFrame) -> Floats:
        missing = [name for name in [*self.numbers_, *self.levels_] if name not in features]
        if missing:
            raise ChurnError(
                f"The model needs the columns {', '.join(map(str, missing))}, which the rows "
                "to score lack. Supply them, or train again."
            )
        numbers = features[self.numbers_].to_numpy(dtype=float, na_value=np.nan)
        blocks = [np.where(np.isfinite(numbers), numbers, np.nan)]
        for name, levels in self.levels_.items():
            codes, found = _as_levels(features[name])
            position_of = {level: number for number, level in enumerate(levels)}
            positions = np.array([position_of.get(level, -1) for level in found])
            blocks.append(positions[codes, None] == np.arange(len(levels)))
        return np.hstack(blocks) if self.levels_ else blocks[0]


class Standardizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Prepares an encoded matrix for a linear model, with every column centred on zero.

    Skewed and heavy-tailed columns get a sign-preserving log. A missing number becomes the mean
    and sets a flag column. `sources_` gives the input column behind each output column.
    """

    def fit(self, matrix: Floats, labels: object = None) -> Self:
        self.flagged_ = np.flatnonzero(np.isnan(matrix).any(axis=0))
        self.sources_ = np.concatenate([np.arange(matrix.shape[1]), self.flagged_])

        # Moments settle long before the last of many rows.
        spaced = pd.DataFrame(matrix[:: max(1, len(matrix) // 10_000)])
        is_binary = ((spaced == 0) | (spaced == 1) | spaced.isna()).all().to_numpy()
        is_lopsided = ((spaced.skew().abs() > 0.5) | (spaced.kurt() > 3)).to_numpy()
        self.logged_ = np.flatnonzero(is_lopsided & ~is_binary)

        shaped = pd.DataFrame(self._shape(spaced.to_numpy()))
        self.means_ = shaped.mean().fillna(0).to_numpy()
        spread = shaped.std().to_numpy()
        # Scaling a rare 0/1 column up would free it from the penalty that should restrain it.
        is_scaled = np.concatenate([~is_binary, np.zeros(len(self.flagged_), bool)])
        self.scales_ = np.where(is_scaled & (spread > 1e-12), spread, 0.5)
        return self

    def transform(self, matrix: Floats) -> Floats:
        shaped = self._shape(matrix)
        shaped -= self.means_
        shaped /= self.scales_
        shaped[np.isnan(shaped)] = 0
        return shaped

    def _shape(self, matrix: Floats) -> Floats:
        shaped: Floats = np.hstack([matrix, np.isnan(matrix[:, self.flagged_])])
        lopsided = matrix[:, self.logged_]
        shaped[:, self.logged_] = np.copysign(np.log1p(np.abs(lopsided)), lopsided)
        return shaped


class Preparation(BaseEstimator):  # type: ignore[misc]
    """From features to a learner's matrix. `sources_` names the feature behind each column."""

    def __init__(self, is_scaled: bool) -> None:
        self.is_scaled = is_scaled

    def fit_transform(self, features: pd.DataFrame, outcomes: Outcomes | None = None) -> Floats:
        """Mixes are learned from the `outcomes`, and left out where there are none."""
        self.scorers_: dict[str, MixScorer] = {}
        for name in learned_in(features, features.columns):
            mixes, features = features[name], features.drop(columns=name)
            if outcomes:
                self.scorers_[name] = MixScorer()
                features[name] = self.scorers_[name].fit_transform(mixes, outcomes)
        self.encoder_ = Encoder().fit(features)
        self.sources_ = self.encoder_.sources_
        matrix = np.empty((len(features), len(self.sources_)))
        for block in _blocks(matrix):
            matrix[block] = self.encoder_.transform(features.iloc[block])
        if not self.is_scaled:
            return matrix
        self.standardizer_ = Standardizer().fit(matrix)
        self.sources_ = [self.sources_[column] for column in self.standardizer_.sources_]
        scaled = matrix
        if len(self.sources_) > matrix.shape[1]:
            scaled = np.empty((len(matrix), len(self.sources_)))
        for block in _blocks(scaled):
            scaled[block] = self.standardizer_.transform(matrix[block])
        return scaled

    def transform(self, features: pd.DataFrame) -> Floats:
        matrix = self.encoder_.transform(self.scored(features, self.scorers_))
        return self.standardizer_.transform(matrix) if self.is_scaled else matrix

    def scored(self, rows: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
        """The rows with the learned number in those columns, or nothing where none was learned."""
        scored = rows.copy(deep=False)
        for name in set(names) & set(rows.columns):
            scorer = self.scorers_.get(name)
            scored[name] = scorer.transform(rows[name]) if scorer else np.nan
        return scored


def sum_by_feature(columns: Floats, sources: list[str]) -> pd.DataFrame:
    """Adds up the columns that stem from the same feature."""
    return pd.DataFrame(columns.T).groupby(np.asarray(sources), sort=False).sum().T


def _blocks(matrix: Floats) -> list[slice]:
    """A few rows at a time: preparing takes several copies, and a wide matrix is a gigabyte."""
    size = BLOCK_CELLS // max(matrix.shape[1], 1)
    return [slice(start, start + size) for start in range(0, len(matrix), size)]


def _as_levels(values: pd.Series) -> tuple[NDArray[np.intp], list[str]]:
    """Each value's place in a list of levels. The last of them is for missing values."""
    codes, found = values.array.factorize()
    return codes % (len(found) + 1), [*map(str, found.tolist()), ""]


def _common_levels(values: pd.Series) -> list[str]:
    codes, found = _as_levels(values)
    counts: Counter[str] = Counter()
    for level, count in zip(found, np.bincount(codes, minlength=len(found)), strict=True):
        counts[level] += int(count)
    least = np.clip(max(counts.values()), 1, LEAST_ROWS_PER_LEVEL)
    common = [level for level, count in counts.items() if count >= least]
    return sorted(common, key=lambda level: (-counts[level], level))[:MOST_LEVELS]
