"""Fits the revenue forecast, and applies it to held-out rows and to today's customers."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from churn_ml.log import log
from churn_ml.modeling import storage
from churn_ml.revenue.model import RevenueModel, Terms
from churn_ml.steps.catalog import features_in_use
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, Rows, mapped, ordered_rows, records, stacked

MODEL_SCHEMA = pa.schema({"stage": pa.string(), "stored_model": pa.binary()})
FORECAST_SCHEMA = pa.schema(
    {
        "customer_id": pa.string(),
        "snapshot_date": pa.date32(),
        "split": pa.string(),
        "churned": pa.bool_(),
        "past_revenue": pa.float64(),
        "actual_revenue": pa.float64(),
        "churn_probability": pa.float64(),
        "expected_revenue": pa.float64(),
        "revenue_if_kept": pa.float64(),
        "measured_gap": pa.float64(),
        "extended_gap": pa.float64(),
    }
)


@returns(MODEL_SCHEMA)
def train(catalog: Relation, calendar: Relation, revenue_rows: Relation) -> pa.Table:
    if not (dates := records(calendar)):
        return MODEL_SCHEMA.empty_table()
    names = ("usual_horizon_days", "value_days", "follow_up_days", "is_billed")
    terms = Terms(*(dates[0][name] for name in names))
    rows = ordered_rows(revenue_rows, "is_fitted")
    # These rows leave the dimensions empty.
    features = [name for name in features_in_use(catalog) if rows[name].notna().any()]
    log.info(f"Fitting the revenue forecast on {len(rows):,} rows")

    stored = []
    for stage, known in (("test", rows[rows["split"] == "train"]), ("live", rows)):
        closed = [date["snapshot_date"] for date in dates if date[f"is_followed_up_for_{stage}"]]
        is_followed_up = known["snapshot_date"].isin(pd.to_datetime(closed)).to_numpy()
        if len(known):
            model = RevenueModel.fitted(known, is_followed_up, features, terms)
            stored.append({"stage": stage, "stored_model": storage.dumps(model)})
    return pa.Table.from_pylist(stored, MODEL_SCHEMA)


@returns(FORECAST_SCHEMA)
def forecast_held_out(models: Relation, revenue_rows: Relation, model_rows: Relation) -> Rows:
    parts = [
        part
        for model in _stored(models, "test")
        for part in (
            _forecasts(model, revenue_rows, "true"),
            _forecasts(model, model_rows, "split = 'test'", split="example"),
        )
    ]
    return stacked(models, parts, FORECAST_SCHEMA)


@returns(FORECAST_SCHEMA)
def forecast(models: Relation, live_rows: Relation) -> Rows:
    parts = [_forecasts(model, live_rows, "true") for model in _stored(models, "live")]
    return stacked(models, parts, FORECAST_SCHEMA)


def _stored(models: Relation, stage: str) -> list[RevenueModel]:
    """One model, or none where the inputs have no amounts."""
    return [storage.loads(row["stored_model"]) for row in records(models, f"stage = '{stage}'")]


def _forecasts(model: RevenueModel, relation: Relation, where: str, **labels: str) -> Rows:
    def forecasts(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
        known = rows.reindex(columns=FORECAST_SCHEMA.names).assign(**labels)
        predictions = model.predictions(rows)
        yield known.drop(columns=predictions.columns).join(predictions)

    return mapped(relation, where, forecasts, FORECAST_SCHEMA)
