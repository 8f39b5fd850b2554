"""Reads one input."""

import duckdb

from churn_ml.reading import DatabaseTable, Input, empty_input
from churn_ml.steps.engine import Relation, Rows, Session, json_column, records, typed_input


def read(session: Session, settings: Relation, var: str) -> "Relation | Rows":
    if not records(settings):
        # `dbt run --empty` reads every ref through `limit 0`, the settings included.
        with duckdb.connect() as rules:
            return empty_input(rules, Input(var, None)).to_arrow_table()
    values = json_column(settings, "settings")
    definition = json_column(settings, "inputs")[var]
    in_database = definition.get("database")
    return typed_input(
        session,
        Input(
            var=var,
            source=DatabaseTable(in_database) if in_database else definition.get("path"),
            columns=definition.get("columns", {}),
            format=definition.get("format", {}),
            timezone=values["timezone"],
            positive_label=values["positive_label"],
        ),
        definition.get("relation"),
    )
