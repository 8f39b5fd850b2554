"""Reads the feature catalog."""

from dataclasses import fields

from churn_ml.explaining.wording import Feature
from churn_ml.steps.engine import Relation, records


def features_in_use(catalog: Relation) -> dict[str, Feature]:
    """By name, so that the order of a file's columns cannot change a model."""
    rows = sorted(records(catalog, "dropped_because is null"), key=lambda row: row["feature"])
    return {
        row["feature"]: Feature(**{field.name: row[field.name] for field in fields(Feature)})
        for row in rows
    }
