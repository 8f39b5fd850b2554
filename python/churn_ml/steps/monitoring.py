"""Samples the scores and features that drift is measured on, one value to a row."""

import pandas as pd
import pyarrow as pa

from churn_ml.modeling.model import Model
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, json_column, ordered_rows
from churn_ml.steps.training import live_model, read_by
from churn_ml.steps.values import VALUE_COLUMNS, as_value_rows

# Chance then adds about 0.004 to a PSI, against a first threshold of 0.1.
SAMPLE_ROWS = 5_000
SCHEMA = pa.schema({"snapshot_date": pa.date32(), "kind": pa.string(), **VALUE_COLUMNS})


@returns(SCHEMA)
def sample_reference(settings: Relation, models: Relation, model_rows: Relation) -> pa.Table:
    """The newest labelled rows, unless they were sampled and so look like no real population."""
    champion = live_model(models)
    rows = _sample(champion, model_rows, "representative")
    if rows.empty and not json_column(settings, "settings")["population_rate"]:
        rows = _sample(champion, model_rows, "test")
    return _values(champion, rows)


@returns(SCHEMA)
def sample_live(models: Relation, model_rows: Relation) -> pa.Table:
    champion = live_model(models)
    return _values(champion, _sample(champion, model_rows, "live"))


def _sample(champion: Model, model_rows: Relation, split: str) -> pd.DataFrame:
    return ordered_rows(read_by(champion.features, model_rows), f"split = '{split}'", SAMPLE_ROWS)


def _values(champion: Model, rows: pd.DataFrame) -> pa.Table:
    """Both samples are scored by the live model, so that only the customers differ."""
    if rows.empty:
        return SCHEMA.empty_table()
    readable = champion.readable(rows)
    columns = [("feature", readable[name]) for name in champion.features]
    columns.append(("score", champion.probabilities(rows)["churn_probability"]))
    return pa.concat_tables(
        as_value_rows(values, SCHEMA, snapshot_date=rows["snapshot_date"], kind=kind)
        for kind, values in columns
    )
