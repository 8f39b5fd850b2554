"""Models as bytes. Loading one calls nothing that it names unless that is listed here."""

import io
import pickle
from typing import Any

from churn_ml.errors import ChurnError

# Raise the number whenever a stored class changes its attributes.
FORMAT = b"churn model 6\n"

TRUSTED_TYPES = [
    "churn_ml.modeling.calibration.Calibrator",
    "churn_ml.modeling.effects.differences.FeaturePairs",
    "churn_ml.modeling.effects.differences.FewFeatures",
    "churn_ml.modeling.effects.differences.ManyFeatures",
    "churn_ml.modeling.effects.experience.Experience",
    "churn_ml.modeling.effects.model.EffectModel",
    "churn_ml.modeling.effects.trial.Shape",
    "churn_ml.modeling.encoding.Encoder",
    "churn_ml.modeling.encoding.Preparation",
    "churn_ml.modeling.encoding.Standardizer",
    "churn_ml.modeling.estimators.LinearModel",
    "churn_ml.modeling.estimators.TreeModel",
    "churn_ml.modeling.learners.linear.Linear",
    "churn_ml.modeling.learners.sparse.SparseSteps",
    "churn_ml.modeling.learners.trees.LightGBM",
    "churn_ml.modeling.mixes.MixScorer",
    "churn_ml.modeling.model.Model",
    "churn_ml.modeling.targets.Target",
    "churn_ml.revenue.model.RevenueModel",
    "churn_ml.revenue.model.Terms",
    "churn_ml.revenue.ratios.Blend",
    "lightgbm.basic.Booster",
    # The full search's.
    "churn_ml.search.learners.classical.NaiveBayes",
    "churn_ml.search.learners.classical.NearestNeighbours",
    "churn_ml.search.learners.lightgbm_trees.AdaBoost",
    "churn_ml.search.learners.lightgbm_trees.RandomForest",
    "churn_ml.search.learners.xgboost_trees.XGBoost",
    "churn_ml.search.pipeline.SearchedModel",
    "xgboost.core.Booster",
    # Containers.
    "collections.OrderedDict",
    "collections.defaultdict",
    "numpy._core.multiarray._reconstruct",
    "numpy._core.multiarray.scalar",
    "numpy._core.numeric._frombuffer",
    "numpy.dtype",
    "numpy.ndarray",
]


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if "." in name or f"{module}.{name}" not in TRUSTED_TYPES:
            raise ChurnError(
                f"The stored model names {module}.{name}, which is no part of a churn model, so "
                "it was not loaded. Run a full build to train it again."
            )
        return super().find_class(module, name)


def dumps(model: object) -> bytes:
    return FORMAT + pickle.dumps(model, protocol=5)


def loads(stored: bytes) -> Any:
    if not stored.startswith(FORMAT):
        raise ChurnError(
            "The stored model was written by another version of churn. Run a full build to "
            "train it again."
        )
    return _Unpickler(io.BytesIO(stored.removeprefix(FORMAT))).load()
