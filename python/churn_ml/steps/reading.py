"""Reads one input."""

from churn_ml.reading import Input, read_input
from churn_ml.steps.engine import Relation, Session, json_column


def read(session: Session, settings: Relation, var: str) -> Relation:
    values = json_column(settings, "settings")
    definition = json_column(settings, "inputs")[var]
    relation = definition.get("relation")
    return read_input(
        session,
        Input(
            var=var,
            source=session.sql(f"from {relation}") if relation else definition.get("path"),
            columns=definition.get("columns", {}),
            format=definition.get("format", {}),
            timezone=values["timezone"],
            positive_label=values["positive_label"],
        ),
    )
