"""A shortcut for the one input that gets huge: an event log in plain CSV.

It types the values while it scans them, which spares staging them as text. At the first value
that needs thought it gives up, and leaves the file to `staging`.
"""

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.reading.columns import Choice, choose_together
from churn_ml.reading.inputs import Input, Kind
from churn_ml.reading.numbers import was_plain
from churn_ml.reading.sheets import Sheet
from churn_ml.reading.sql import temporary_name, trimmed
from churn_ml.reading.table import Table
from churn_ml.reading.times import parse_iso, parse_iso_like


def read_plain_events(
    session: DuckDBPyConnection, input: Input, sheets: list[Sheet]
) -> Table | None:
    if input.var != "churn_events" or input.format.get("decimal") == ",":
        return None
    if any(sheet.scan is None or sheet.separator == ";" for sheet in sheets):
        return None
    choices = choose_together(input, [(sheet.origin, sheet.header) for sheet in sheets])
    selects = (_select(input, *pair) for pair in zip(sheets, choices, strict=True))
    name = temporary_name()
    try:
        session.execute(f"create temp table {name} as {' union all '.join(selects)}")
    except (duckdb.InvalidInputException, duckdb.IOException):
        return None
    return Table(input, choices[0], session.table(name), lambda n: f"row {n + 1}")


def _select(input: Input, sheet: Sheet, choices: list[Choice]) -> str:
    _, first_row = next(sheet.rows(), (0, []))
    examples = dict(enumerate(first_row))
    customer = f"f{choices[0].position}"
    # Casting first and checking the result is much cheaper than checking the text.
    casts, checks = [], []
    for n, choice in enumerate(choices):
        text, value = f"f{choice.position}", f"v{n}"
        may_be_empty = f"{text} is null"
        if choice.output_name == "event_at":
            # An undated row may be an empty row or the totals, which staging tells apart.
            may_be_empty += rf" and regexp_matches({customer}, '\d')"
        give_up = f"case when {may_be_empty} then null else error('not plain') end"

        if choice.kind is Kind.TIME:
            cast = parse_iso_like(text, examples.get(choice.position, ""), input.timezone)
            check = f"""case
                when {value} >= '1000-01-01' then {value}
                else coalesce({parse_iso(text, input.timezone)}, {give_up})
            end"""
        elif choice.kind is Kind.NUMBER:
            cast = f"try_cast({text} as double)"
            check = f"case when {was_plain(text, value)} then {value} else {give_up} end"
        else:
            cast, check = trimmed(text), value
        casts.append(f"{cast} as {value}")
        checks.append(f"{check} as c{n}")
    return f"select {', '.join(checks)} from (select *, {', '.join(casts)} from {sheet.scan})"
