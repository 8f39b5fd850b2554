"""A searched model: the encoding, then a learner, both fitted on the same rows."""

import json
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from churn_ml.modeling.encoding import Encoder, Standardizer, sum_by_feature
from churn_ml.modeling.rows import SEED, Floats, Labels
from churn_ml.search.families import FAMILIES
from churn_ml.search.learners.base import Encoded, Settings, TreeLearner


class Preparation(BaseEstimator):  # type: ignore[misc]
    """From features to a learner's matrix. `sources_` names the feature behind each column."""

    def __init__(self, is_scaled: bool) -> None:
        self.is_scaled = is_scaled

    def fit(self, features: pd.DataFrame) -> Self:
        self.encoder_ = Encoder().fit(features)
        self.sources_ = list(self.encoder_.sources_)
        if self.is_scaled:
            self.standardizer_ = Standardizer().fit(self.encoder_.transform(features))
            self.sources_ = [self.sources_[column] for column in self.standardizer_.sources_]
        return self

    def transform(self, features: pd.DataFrame) -> Floats:
        matrix = self.encoder_.transform(features)
        matrix = self.standardizer_.transform(matrix) if self.is_scaled else matrix
        return np.ascontiguousarray(matrix, dtype=float)


class SearchedModel(BaseEstimator):  # type: ignore[misc]
    """An estimator of any family. Its four parameters are text and numbers, and say it all."""

    def __init__(self, family: str, settings: Settings, columns: list[str], repeat: int) -> None:
        self.family = family
        self.settings = settings
        self.columns = columns
        self.repeat = repeat

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        settings, columns = json.loads(record["settings"]), json.loads(record["features"])
        return cls(record["family"], settings, columns, record["repeat_number"])

    def record(self) -> dict[str, Any]:
        return {
            "repeat_number": self.repeat,
            "family": self.family,
            "settings": json.dumps(self.settings, sort_keys=True),
            "features": json.dumps(self.columns),
            "feature_count": len(self.columns),
        }

    def on(self, columns: list[str]) -> Self:
        """The same settings, unfitted, for other features."""
        return type(self)(self.family, self.settings, sorted(columns), self.repeat)

    def fit(self, features: pd.DataFrame, churned: Labels) -> Self:
        learner = FAMILIES[self.family].learner
        self.preparation_ = Preparation(learner.NEEDS_SCALING).fit(features[self.columns])
        self.learner_ = learner(self._settings_for(len(features)), SEED + self.repeat)
        self.learner_.fit(Encoded(self.preparation_.transform(features), churned))
        return self

    def decision_function(self, features: pd.DataFrame) -> Floats:
        return self.learner_.log_odds(self.preparation_.transform(features))

    def contributions(self, features: pd.DataFrame) -> pd.DataFrame:
        values = self.learner_.contributions(self.preparation_.transform(features))
        return sum_by_feature(values, self.preparation_.sources_)

    def gains(self) -> pd.Series:
        assert isinstance(self.learner_, TreeLearner)
        return sum_by_feature(self.learner_.gains()[None, :], self.preparation_.sources_).iloc[0]

    def _settings_for(self, rows: int) -> Settings:
        """More rows than the folds had bear more rounds, though far from in proportion."""
        settings = dict(self.settings)
        if fold_rows := settings.pop("fold_rows", None):
            settings["rounds"] = max(1, round(settings["rounds"] * (rows / fold_rows) ** (1 / 3)))
        return settings

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value:g}" for name, value in sorted(self.settings.items()))
        return f"{self.family}({settings}) on {len(self.columns)} features"
