"""A shortcut for the one input that gets huge: an event log in plain CSV.

It types the values while it scans them, which spares staging them as text. At the first value
that needs thought it gives up, so it never changes a result.
"""

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.reading.columns import Choice, choose_together
from churn_ml.reading.inputs import Input, Kind
from churn_ml.reading.numbers import PLAIN
from churn_ml.reading.sheets import Sheet
from churn_ml.reading.sql import matches, temporary_name, trimmed
from churn_ml.reading.table import Table
from churn_ml.reading.times import parse_iso

GIVE_UP = "error('not plain')"


def read_plain_events(
    session: DuckDBPyConnection, input: Input, sheets: list[Sheet]
) -> Table | None:
    if input.var != "churn_events" or input.format.get("decimal") == ",":
        return None
    if any(sheet.scan is None or sheet.separator == ";" for sheet in sheets):
        return None
    choices = choose_together(input, [(sheet.origin, sheet.header) for sheet in sheets])
    selects = (
        f"select {', '.join(_typed(input, chosen))} from {sheet.scan}"
        for sheet, chosen in zip(sheets, choices, strict=True)
    )
    name = temporary_name()
    try:
        session.execute(f"create temp table {name} as {' union all '.join(selects)}")
    except (duckdb.InvalidInputException, duckdb.IOException):
        return None
    return Table(input, choices[0], session.table(name), lambda n: f"row {n + 1}")


def _typed(input: Input, choices: list[Choice]) -> list[str]:
    customer = f"f{choices[0].position}"
    typed = []
    for n, choice in enumerate(choices):
        text = f"f{choice.position}"
        may_be_empty = f"{text} is null"
        if choice.output_name == "event_at":
            # An undated row may be an empty row or the totals, which staging tells apart.
            may_be_empty += rf" and regexp_matches({customer}, '\d')"
        if choice.kind is Kind.TIME:
            value = parse_iso(text, input.timezone)
        elif choice.kind is Kind.NUMBER:
            value = f"case when {matches(text, PLAIN)} then cast({text} as double) end"
        else:
            typed.append(f"{trimmed(text)} as c{n}")
            continue
        typed.append(
            f"coalesce({value}, case when {may_be_empty} then null else {GIVE_UP} end) as c{n}"
        )
    return typed
