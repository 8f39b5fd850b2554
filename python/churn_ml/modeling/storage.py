"""Models as bytes. skops, unlike pickle, runs no code that a file names unless we trust it."""

import skops.io

from churn_ml.errors import ChurnError
from churn_ml.modeling.model import Model

# Raise the number whenever a stored class changes its attributes.
FORMAT = b"churn model 2\n"

TRUSTED_TYPES = [
    "churn_ml.modeling.calibration.Calibrator",
    "churn_ml.modeling.encoding.Encoder",
    "churn_ml.modeling.encoding.Preparation",
    "churn_ml.modeling.encoding.Standardizer",
    "churn_ml.modeling.estimators.LinearModel",
    "churn_ml.modeling.estimators.TreeModel",
    "churn_ml.modeling.learners.linear.Linear",
    "churn_ml.modeling.learners.trees.LightGBM",
    "churn_ml.modeling.model.Model",
    "churn_ml.modeling.targets.Target",
    "lightgbm.basic.Booster",
    # The full search's.
    "churn_ml.search.learners.classical.NaiveBayes",
    "churn_ml.search.learners.classical.NearestNeighbours",
    "churn_ml.search.learners.lightgbm_trees.AdaBoost",
    "churn_ml.search.learners.lightgbm_trees.RandomForest",
    "churn_ml.search.learners.other_boosters.GradientBoosting",
    "churn_ml.search.learners.other_boosters.XGBoost",
    "churn_ml.search.pipeline.SearchedModel",
    "collections.OrderedDict",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "xgboost.core.Booster",
    # Parts of scikit-learn's gradient boosting, which only later releases of skops know.
    "sklearn._loss.link.Interval",
    "sklearn._loss.link.LogitLink",
    "sklearn._loss.loss.HalfBinomialLoss",
    "sklearn.ensemble._hist_gradient_boosting.binning._BinMapper",
]


def dumps(model: Model) -> bytes:
    return FORMAT + bytes(skops.io.dumps(model))


def loads(stored: bytes) -> Model:
    if not stored.startswith(FORMAT):
        raise ChurnError(
            "The stored model was written by another version of churn. Run a full build to "
            "train it again."
        )
    model: Model = skops.io.loads(stored.removeprefix(FORMAT), trusted=TRUSTED_TYPES)
    return model
