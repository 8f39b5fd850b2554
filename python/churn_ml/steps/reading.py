"""Reads one input."""

from churn_ml.reading import Input
from churn_ml.steps.engine import Relation, Session, json_column, typed_input


def read(session: Session, settings: Relation, var: str) -> Relation:
    values = json_column(settings, "settings")
    definition = json_column(settings, "inputs")[var]
    return typed_input(
        session,
        Input(
            var=var,
            source=definition.get("path"),
            columns=definition.get("columns", {}),
            format=definition.get("format", {}),
            timezone=values["timezone"],
            positive_label=values["positive_label"],
        ),
        definition.get("relation"),
    )
