"""Reads the feature catalog."""

import json
from dataclasses import fields
from typing import Any

from churn_ml.reasons.wording import Feature, Wording
from churn_ml.steps.engine import Relation, records


def features_in_use(catalog: Relation) -> dict[str, Feature]:
    """By name, so that the order of a file's columns cannot change a model."""
    rows = sorted(records(catalog, "dropped_because is null"), key=lambda row: row["feature"])
    return {row["feature"]: _feature(row) for row in rows}


def _feature(row: dict[str, Any]) -> Feature:
    described = json.loads(row["wording"])
    given = {it.name: described[it.name] for it in fields(Wording) if described.get(it.name)}
    return Feature(row["feature"], row["label"], row["name"], row["theme"], Wording(**given))
