"""Models as bytes. skops, unlike pickle, runs no code that a file names unless we trust it."""

import skops.io

from churn_ml.modeling.model import Model

TRUSTED_TYPES = [
    "churn_ml.modeling.calibration.Calibrator",
    "churn_ml.modeling.encoding.Encoder",
    "churn_ml.modeling.encoding.Standardizer",
    "churn_ml.modeling.estimators.LinearModel",
    "churn_ml.modeling.estimators.TreeModel",
    "churn_ml.modeling.model.Model",
    "lightgbm.basic.Booster",
    # The full search's.
    "churn_ml.search.learners.classical.Logistic",
    "churn_ml.search.learners.classical.NaiveBayes",
    "churn_ml.search.learners.classical.NearestNeighbours",
    "churn_ml.search.learners.lightgbm_trees.AdaBoost",
    "churn_ml.search.learners.lightgbm_trees.LightGBM",
    "churn_ml.search.learners.lightgbm_trees.RandomForest",
    "churn_ml.search.learners.other_boosters.GradientBoosting",
    "churn_ml.search.learners.other_boosters.XGBoost",
    "churn_ml.search.pipeline.Preparation",
    "churn_ml.search.pipeline.SearchedModel",
    "collections.OrderedDict",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "xgboost.core.Booster",
]


def dumps(model: Model) -> bytes:
    return bytes(skops.io.dumps(model))


def loads(stored: bytes) -> Model:
    model: Model = skops.io.loads(stored, trusted=TRUSTED_TYPES)
    return model
