"""Learns each offer's effect from its trial, and applies it to that trial and to today's rows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from churn_ml.log import log
from churn_ml.modeling import storage
from churn_ml.modeling.effects.chances import contact_chances
from churn_ml.modeling.effects.model import EffectModel, fit_effect
from churn_ml.modeling.effects.trial import CHANCE, IS_CONTACT, RISK, Trial
from churn_ml.modeling.model import Model
from churn_ml.modeling.recipes import out_of_fold
from churn_ml.steps.catalog import features_in_use
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, Rows, mapped, ordered_rows, records, table
from churn_ml.steps.training import live_model

OFFER = "trial_offer"

COMPARISON_SCHEMA = pa.schema(
    {
        "customer_id": pa.string(),
        OFFER: pa.string(),
        IS_CONTACT: pa.bool_(),
        CHANCE: pa.float64(),
        RISK: pa.float64(),
    }
)
MODEL_SCHEMA = pa.schema(
    {
        "offer": pa.string(),
        "contacts": pa.int64(),
        "controls": pa.int64(),
        "has_one_chance": pa.bool_(),
        "balance": pa.float64(),
        "stage": pa.string(),
        "measured_rate": pa.float64(),
        "rate_error": pa.float64(),
        "log_evidence": pa.float64(),
        "stored_model": pa.binary(),
    }
)
HELD_OUT_SCHEMA = pa.schema(
    {
        "offer": pa.string(),
        "sort_key": pa.string(),
        "segment": pa.string(),
        "is_contact": pa.bool_(),
        "chance": pa.float64(),
        "churn_probability": pa.float64(),
        "churn_reduction": pa.float64(),
        "surprise": pa.float64(),
    }
)
LIVE_SCHEMA = pa.schema(
    {
        "customer_id": pa.string(),
        "offer": pa.string(),
        "churn_reduction": pa.float64(),
        "is_learned": pa.bool_(),
        "save_rate": pa.float64(),
    }
)


@returns(COMPARISON_SCHEMA)
def compare_arms(models: Relation, catalog: Relation, table_arms: Relation) -> pa.Table:
    """Gives a table's trial what the record keeps: an honest score, and the chance of contact."""
    if ordered_rows(table_arms, f"{OFFER} is not null", most=1).empty:
        return COMPARISON_SCHEMA.empty_table()
    features, rows = list(features_in_use(catalog)), ordered_rows(table_arms, "true")
    rows[RISK] = _cross_fitted(live_model(models), rows).probabilities(rows)["churn_probability"]

    def comparisons() -> Iterator[pd.DataFrame]:
        for offer in sorted(rows[OFFER].dropna().unique()):
            pair = rows[(rows[OFFER] == offer) | rows["trial_is_control"]]
            pair = pair.assign(**{OFFER: offer, IS_CONTACT: ~pair["trial_is_control"]})
            yield pair.assign(**{CHANCE: contact_chances(pair, features)})

    return table(comparisons(), COMPARISON_SCHEMA)


@returns(MODEL_SCHEMA)
def train(catalog: Relation, descriptions: Relation, offer_trial: Relation) -> pa.Table:
    trials = _trials(offer_trial)
    features = list(features_in_use(catalog))
    moving = {row["feature"] for row in records(descriptions, "over_time = 'moves'")}
    described = []
    for offer, rows in trials.items():
        log.info(f"Learning the effect of the offer {offer} from {len(rows):,} outcomes")
        described.append(_describe(offer, rows, fit_effect(rows, features, len(trials), moving)))
    return pa.Table.from_pylist(described, MODEL_SCHEMA)


@returns(HELD_OUT_SCHEMA)
def predict_held_out(effect_models: Relation, offer_trial: Relation) -> pa.Table:
    models = _stored(effect_models, "stored_model is not null")

    def predictions(offer: str, rows: pd.DataFrame) -> pd.DataFrame:
        learned = models[offer].predictions(rows, None, are_trial_rows=True)["churn_reduction"]
        trial = Trial(rows)
        return rows[["sort_key", "segment"]].assign(
            offer=offer,
            is_contact=rows[IS_CONTACT],
            chance=rows[CHANCE],
            churn_probability=rows[RISK],
            churn_reduction=learned,
            surprise=trial.expected - trial.churned,
        )

    trials = _trials(offer_trial) if models else {}
    return table((predictions(offer, trials[offer]) for offer in models), HELD_OUT_SCHEMA)


@returns(LIVE_SCHEMA)
def score(models: Relation, effect_models: Relation, offers: Relation, live_rows: Relation) -> Rows:
    """Only for offers that are past the assumed stage."""
    stored = _stored(effect_models, "stage <> 'assumed'")
    in_use = [offer for offer in records(offers, "true") if offer["trial_name"] in stored]
    if not in_use:
        return LIVE_SCHEMA.empty_table()
    champion = live_model(models)

    def effects(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
        rows = rows.assign(**{RISK: champion.probabilities(rows)["churn_probability"]})
        are_labelled = bool((rows["split"] != "live").any())
        for offer in in_use:
            model, assumed = stored[offer["trial_name"]], offer["assumed_save_rate"]
            yield model.predictions(rows, assumed, are_labelled).assign(
                customer_id=rows["customer_id"],
                offer=offer["offer"],
                save_rate=model.save_rate(assumed),
            )

    return mapped(live_rows, "is_scored", effects, LIVE_SCHEMA)


def _cross_fitted(champion: Model, rows: pd.DataFrame) -> Model:
    if len(champion.fits) > 1:
        return champion
    folds = out_of_fold(champion.fits[0], rows, champion.features)
    return replace(champion, fits=[fit for fit, _ in folds])


def _trials(offer_trial: Relation) -> dict[str, pd.DataFrame]:
    return {str(offer): rows for offer, rows in ordered_rows(offer_trial, "true").groupby(OFFER)}


def _stored(effect_models: Relation, where: str) -> dict[str, EffectModel]:
    rows = records(effect_models, where)
    return {row["offer"]: storage.loads(row["stored_model"]) for row in rows}


def _describe(offer: str, rows: pd.DataFrame, model: EffectModel | None) -> dict[str, Any]:
    contacts, chances = int(rows[IS_CONTACT].sum()), rows[CHANCE].to_numpy()
    return {
        "offer": offer,
        "contacts": contacts,
        "controls": len(rows) - contacts,
        "has_one_chance": bool(np.ptp(chances) == 0),
        "balance": (chances * (1 - chances)).sum(),
        "stage": model.stage if model else "assumed",
        "measured_rate": model and model.rate,
        "rate_error": model and model.error,
        "log_evidence": model and model.log_evidence,
        "stored_model": model and storage.dumps(model),
    }
