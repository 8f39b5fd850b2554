"""Reads one input."""

from typing import Any

import duckdb

from churn_ml.reading import DatabaseTable, Input, empty_input
from churn_ml.reading.inputs import SEGMENT, TextCopy
from churn_ml.steps.empty import is_empty_run
from churn_ml.steps.engine import Relation, Rows, Session, json_column, typed_input


def read(session: Session, settings: Relation, var: str) -> "Relation | Rows":
    values = json_column(settings, "settings")
    definition = json_column(settings, "inputs")[var]
    in_database = definition.get("database")
    input = Input(
        var=var,
        source=DatabaseTable(in_database) if in_database else definition.get("path"),
        columns=definition.get("columns", {}),
        format=definition.get("format", {}),
        timezone=values["timezone"],
        positive_label=values["positive_label"],
        text_copies=_text_copies(values) if var in ("churn_customers", "churn_table") else (),
    )
    if is_empty_run():
        with duckdb.connect() as rules:
            return empty_input(rules, input).to_arrow_table()
    return typed_input(session, input, definition.get("relation"))


def _text_copies(settings: dict[str, Any]) -> list[TextCopy]:
    segment = [TextCopy("churn_segment", settings["segment"], SEGMENT)]
    return (segment if settings["segment"] else []) + [
        TextCopy("churn_list_columns", name, f"churn_listed_{number}")
        for number, name in enumerate(settings["list_columns"], 1)
    ]
