"""A searched model: any family, with its settings."""

import json
from collections.abc import Mapping
from typing import Any, Self

from churn_ml.modeling.estimators import Estimator
from churn_ml.modeling.learners.base import Encoded, Learner, Settings
from churn_ml.modeling.rows import SEED
from churn_ml.search.families import FAMILIES


class SearchedModel(Estimator):
    """An estimator of any family. Its four parameters are text and numbers, and say it all."""

    columns: list[str]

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

    @property
    def is_scaled(self) -> bool:
        return FAMILIES[self.family].learner.NEEDS_SCALING

    def learner(self, training: Encoded) -> Learner:
        settings = self._settings_for(len(training.labels))
        return FAMILIES[self.family].learner(settings, SEED + self.repeat)

    def _settings_for(self, rows: int) -> Settings:
        """More rows than the folds had bear more rounds, though far from in proportion."""
        settings = dict(self.settings)
        if fold_rows := settings.pop("fold_rows", None):
            settings["rounds"] = max(1, round(settings["rounds"] * (rows / fold_rows) ** (1 / 3)))
        return settings

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value:g}" for name, value in sorted(self.settings.items()))
        return f"{self.family}({settings}) on {len(self.columns)} features"
