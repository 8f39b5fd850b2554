"""The families that the search tries: each one's learner, default settings and tuning ranges."""

from dataclasses import dataclass

from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution

from churn_ml.modeling.learners.base import Learner, Settings, TreeLearner
from churn_ml.modeling.learners.linear import Linear
from churn_ml.modeling.learners.trees import LightGBM
from churn_ml.search.learners.classical import NaiveBayes, NearestNeighbours
from churn_ml.search.learners.lightgbm_trees import AdaBoost, RandomForest
from churn_ml.search.learners.xgboost_trees import XGBoost


@dataclass(frozen=True)
class Family:
    learner: type[Learner]
    knobs: dict[str, tuple[float, BaseDistribution]]
    rounds: int | None = None
    stops_early: bool = False

    @property
    def defaults(self) -> Settings:
        rounds = {"rounds": self.rounds} if self.rounds else {}
        return {name: default for name, (default, _) in self.knobs.items()} | rounds

    @property
    def ranges(self) -> dict[str, BaseDistribution]:
        return {name: distribution for name, (_, distribution) in self.knobs.items()}

    @property
    def is_tree(self) -> bool:
        return issubclass(self.learner, TreeLearner)


def _scale(low: float, high: float) -> BaseDistribution:
    return FloatDistribution(low, high, log=True)


def _count(low: int, high: int) -> BaseDistribution:
    return IntDistribution(low, high, log=True)


# Slower rates cost rounds in proportion, and gain next to nothing on labels as noisy as churn's.
RATE = (0.1, _scale(0.04, 0.3))
PENALTY = (1.0, _scale(0.1, 100))
LEAF_ROWS = (20, _count(5, 200))
COLUMN_SHARE = (0.8, FloatDistribution(0.2, 1))
ROW_SHARE = (0.8, FloatDistribution(0.5, 1))

# Families that tie rank in this order.
FAMILIES = {
    "logistic": Family(Linear, {"C": (1.0, _scale(1e-3, 100))}),
    "lightgbm": Family(
        LightGBM,
        {
            "learning_rate": RATE,
            "num_leaves": (8, _count(3, 32)),
            "min_data_in_leaf": LEAF_ROWS,
            "feature_fraction": COLUMN_SHARE,
            "bagging_fraction": ROW_SHARE,
            "lambda_l2": PENALTY,
        },
        rounds=100,
        stops_early=True,
    ),
    "xgboost": Family(
        XGBoost,
        {
            "learning_rate": RATE,
            "max_depth": (3, IntDistribution(2, 6)),
            "min_child_weight": (1.0, _scale(0.5, 30)),
            "colsample_bytree": COLUMN_SHARE,
            "subsample": ROW_SHARE,
            "reg_lambda": PENALTY,
        },
        rounds=100,
        stops_early=True,
    ),
    # The classic kind: trees of a set depth, on every column and with no penalty.
    "gradient_boosting": Family(
        LightGBM,
        {
            "learning_rate": RATE,
            "max_depth": (3, IntDistribution(1, 5)),
            "min_data_in_leaf": LEAF_ROWS,
            "bagging_fraction": ROW_SHARE,
        },
        rounds=100,
        stops_early=True,
    ),
    "adaboost": Family(
        AdaBoost,
        {
            "learning_rate": (0.3, _scale(0.08, 1)),
            "num_leaves": (2, IntDistribution(2, 4)),
            "min_data_in_leaf": LEAF_ROWS,
        },
        rounds=100,
        stops_early=True,
    ),
    "random_forest": Family(
        RandomForest,
        {
            "max_depth": (10, IntDistribution(3, 12)),
            "min_data_in_leaf": (10, _count(3, 100)),
            "feature_fraction_bynode": (0.2, _scale(0.05, 0.7)),
        },
        rounds=100,
    ),
    "nearest_neighbours": Family(NearestNeighbours, {"neighbours": (25, _count(5, 200))}),
    "naive_bayes": Family(NaiveBayes, {"var_smoothing": (1e-9, _scale(1e-9, 1))}),
}
