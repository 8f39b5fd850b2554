"""Reads one input."""

from typing import Any

import duckdb

from churn_ml.reading import DatabaseTable, Input, empty_input
from churn_ml.reading.inputs import SEGMENT, TextCopy
from churn_ml.reading.named_tables import refuse_shared_names, united
from churn_ml.steps.empty import is_empty_run
from churn_ml.steps.engine import Relation, Rows, Session, json_column, typed_input, union_by_name


def read(session: Session, settings: Relation, var: str) -> Relation | Rows:
    values = json_column(settings, "settings")
    definition = json_column(settings, "inputs")[var]
    definitions = definition.get("tables", {None: definition})
    inputs = [_input(var, table, one, values) for table, one in definitions.items()]
    if is_empty_run():
        with duckdb.connect() as rules:
            return united([empty_input(rules, input) for input in inputs]).to_arrow_table()
    tables = [typed_input(session, it, definitions[it.table].get("relation")) for it in inputs]
    if len(tables) == 1:
        return tables[0]
    refuse_shared_names({name: it.columns for name, it in zip(definitions, tables, strict=True)})
    return union_by_name(tables)


def _input(
    var: str, table: str | None, definition: dict[str, Any], values: dict[str, Any]
) -> Input:
    in_database = definition.get("database")
    return Input(
        var=var,
        source=DatabaseTable(in_database) if in_database else definition.get("path"),
        columns=definition.get("columns", {}),
        format=definition.get("format", {}),
        timezone=values["timezone"],
        positive_label=values["positive_label"],
        text_copies=_text_copies(values) if var in ("churn_customers", "churn_table") else (),
        table=table,
    )


def _text_copies(settings: dict[str, Any]) -> list[TextCopy]:
    segment = [TextCopy("churn_segment", settings["segment"], SEGMENT)]
    return (segment if settings["segment"] else []) + [
        TextCopy("churn_list_columns", name, f"churn_listed_{number}")
        for number, name in enumerate(settings["list_columns"], 1)
    ]
