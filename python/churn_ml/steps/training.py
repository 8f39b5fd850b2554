"""Trains the models, and reads them back."""

import hashlib
from typing import Any

import pandas as pd
import pyarrow as pa

from churn_ml.modeling import storage
from churn_ml.modeling.model import Model
from churn_ml.modeling.rows import labels
from churn_ml.modeling.training import Challengers, Choice, Fit, choose, fit_stages
from churn_ml.steps.catalog import features_in_use
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, json_column, only, ordered_rows, records
from churn_ml.steps.gates import refuse_if_failed

CONTEXT = ["customer_id", "snapshot_date", "split", "churned", "sort_key", "is_fitted", "is_scored"]
SCHEMA = pa.schema(
    {
        "stage": pa.string(),
        "model_name": pa.string(),
        "is_champion": pa.bool_(),
        "model_id": pa.string(),
        "recipe": pa.string(),
        "rule_feature": pa.string(),
        "is_calibrated": pa.bool_(),
        "fitted_rows": pa.int64(),
        "fitted_churn_rate": pa.float64(),
        "validation_auc_gain": pa.float64(),
        "validation_auc_gain_error": pa.float64(),
        "stored_model": pa.binary(),
    }
)


@returns(SCHEMA)
def train(
    settings: Relation,
    findings: Relation,
    catalog: Relation,
    model_rows: Relation,
    finalists: Relation,
) -> pa.Table:
    refuse_if_failed(findings, "train")
    population_rate = json_column(settings, "settings")["population_rate"]
    features = list(features_in_use(catalog))
    choice = _choice(model_rows, features, finalists, population_rate)
    rows = ordered_rows(read_by(choice.features, model_rows), "is_fitted")
    fits = fit_stages(choice, rows, bool(rows["is_scored"].any()))
    return pa.Table.from_pylist([_describe(fit, choice) for fit in fits], SCHEMA)


def load_models(models: Relation, where: str) -> dict[str, Model]:
    return {row["model_name"]: storage.loads(row["stored_model"]) for row in records(models, where)}


def live_model(models: Relation) -> Model:
    (champion,) = load_models(models, "is_champion and stage = 'live'").values()
    return champion


def read_by(features: list[str], model_rows: Relation) -> Relation:
    """Less the features that a model does without, of which there may be hundreds."""
    return only(model_rows, {*CONTEXT, *features})


def _choice(
    model_rows: Relation, features: list[str], finalists: Relation, population_rate: float | None
) -> Choice:
    train, validation = (
        ordered_rows(model_rows, f"is_fitted and split = '{it}'") for it in ("train", "validation")
    )
    return choose(train, validation, features, _challengers(finalists, validation), population_rate)


def _challengers(finalists: Relation, validation: pd.DataFrame) -> Challengers | None:
    if not (found := records(finalists)):
        return None
    # Imported late: the search's libraries are an extra.
    from churn_ml.search.finalists import as_challengers

    return as_challengers(found, validation)


def _describe(fit: Fit, choice: Choice) -> dict[str, Any]:
    recipe = " + ".join(map(repr, fit.model.fits[0]))
    return {
        "stage": fit.stage,
        "model_name": fit.name,
        "is_champion": fit.name == choice.champion,
        "model_id": _model_id(fit, recipe),
        "recipe": recipe,
        "rule_feature": fit.rule_feature,
        "is_calibrated": fit.model.calibrator is not None,
        "fitted_rows": len(fit.rows),
        "fitted_churn_rate": labels(fit.rows).mean(),
        "validation_auc_gain": choice.gains[fit.name].size,
        "validation_auc_gain_error": choice.gains[fit.name].standard_error,
        "stored_model": storage.dumps(fit.model),
    }


def _model_id(fit: Fit, recipe: str) -> str:
    """The same for two fits that score alike, and otherwise not."""
    probe: pd.DataFrame = fit.model.probabilities(fit.rows.head(100))
    return hashlib.sha256(recipe.encode() + probe.to_numpy().tobytes()).hexdigest()[:12]
