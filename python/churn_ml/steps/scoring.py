"""Scores held-out rows with every model, and today's customers with the champion."""

from collections.abc import Iterator
from itertools import starmap

import pandas as pd
import pyarrow as pa

from churn_ml.log import log
from churn_ml.modeling.recipes import DEFAULT_RECIPE
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, Rows, mapped, stacked
from churn_ml.steps.training import live_model, load_models, read_by

SCORE_SCHEMA = pa.schema(
    {
        "customer_id": pa.string(),
        "snapshot_date": pa.date32(),
        "raw_probability": pa.float64(),
        "churn_probability": pa.float64(),
    }
)
PREDICTION_SCHEMA = SCORE_SCHEMA.append(pa.field("model_name", pa.string()))

SPLITS_PREDICTED = {
    "validation": "split = 'validation'",
    "test": "split in ('test', 'representative')",
}


@returns(PREDICTION_SCHEMA)
def predict_held_out(models: Relation, model_rows: Relation) -> Rows:
    def predictions(stage: str, where: str) -> Rows:
        log.info(f"Predicting the {stage} rows")
        candidates = load_models(models, f"stage = '{stage}'")

        def predict(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
            for name, model in candidates.items():
                yield _keyed(rows, model.probabilities(rows)).assign(model_name=name)

        features = candidates[DEFAULT_RECIPE].features
        return mapped(read_by(features, model_rows), where, predict, PREDICTION_SCHEMA)

    return stacked(models, starmap(predictions, SPLITS_PREDICTED.items()), PREDICTION_SCHEMA)


@returns(SCORE_SCHEMA)
def score(models: Relation, model_rows: Relation) -> Rows:
    log.info("Scoring customers")
    champion = live_model(models)

    def scores(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
        yield _keyed(rows, champion.probabilities(rows))

    return mapped(read_by(champion.features, model_rows), "is_scored", scores, SCORE_SCHEMA)


def _keyed(rows: pd.DataFrame, probabilities: pd.DataFrame) -> pd.DataFrame:
    return rows[["customer_id", "snapshot_date"]].join(probabilities)
