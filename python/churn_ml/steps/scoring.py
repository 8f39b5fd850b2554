"""Scores held-out rows with every model, and today's customers with the champion."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from churn_ml.log import log
from churn_ml.steps.engine import Relation, batches, table
from churn_ml.steps.training import load_champion, load_models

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


def predict_held_out(models: Relation, model_rows: Relation) -> pa.Table:
    def predictions() -> Iterator[pd.DataFrame]:
        for stage, where in SPLITS_PREDICTED.items():
            candidates = load_models(models, f"stage = '{stage}'")
            for rows in batches(model_rows, where):
                log.info(f"Predicting {len(rows):,} {stage} rows")
                for name, model in candidates.items():
                    yield _keyed(rows, model.probabilities(rows)).assign(model_name=name)

    return table(predictions(), PREDICTION_SCHEMA)


def score(models: Relation, model_rows: Relation) -> pa.Table:
    def scores() -> Iterator[pd.DataFrame]:
        champion = load_champion(models, "live")
        for rows in batches(model_rows, "is_scored"):
            log.info(f"Scoring {len(rows):,} customers")
            yield _keyed(rows, champion.probabilities(rows))

    return table(scores(), SCORE_SCHEMA)


def _keyed(rows: pd.DataFrame, probabilities: pd.DataFrame) -> pd.DataFrame:
    return rows[["customer_id", "snapshot_date"]].join(probabilities)
