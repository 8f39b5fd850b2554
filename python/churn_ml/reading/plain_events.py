"""A shortcut for the one input that gets huge: an event log in plain CSV.

It types the values while it scans them, which spares staging them as text. At the first value
that needs thought it gives up, and leaves the file to `staging`.
"""

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.reading.columns import Choice, choose_together
from churn_ml.reading.inputs import Input, Kind
from churn_ml.reading.sheets import Sheet
from churn_ml.reading.sql import is_trimmed, temporary_name
from churn_ml.reading.table import Table
from churn_ml.reading.times import parse_iso_like


def read_plain_events(
    session: DuckDBPyConnection, input: Input, sheets: list[Sheet]
) -> Table | None:
    if input.var != "churn_events" or input.format.get("decimal") == ",":
        return None
    if any(sheet.scan is None or sheet.separator in (None, ";") for sheet in sheets):
        return None
    choices = choose_together(input, [(sheet.origin, sheet.header) for sheet in sheets])
    selects = (_select(input, sheet, choices[n], n) for n, sheet in enumerate(sheets))
    name = temporary_name()
    try:
        session.execute(f"create temp table {name} as {' union all '.join(selects)}")
    except duckdb.ConversionException, duckdb.InvalidInputException, duckdb.IOException:
        return None
    origins = [sheet.origin for sheet in sheets]
    return Table(
        session,
        input,
        choices[0],
        session.table(name),
        origins,
        lambda file, n: sheets[file].place(n),
    )


def _select(input: Input, sheet: Sheet, choices: list[Choice], file: int) -> str:
    assert sheet.scan
    _, first_row = next(sheet.rows(), (0, []))
    examples = dict(enumerate(first_row))
    numbers = {it.position for it in choices if it.kind is Kind.NUMBER}
    numbers -= {it.position for it in choices if it.kind is not Kind.NUMBER}
    customer = f"f{choices[0].position}"

    # Checking values in a filter is much cheaper than rewriting each of them.
    values, checks = [], []
    for n, choice in enumerate(choices):
        cell, name = f"f{choice.position}", f"c{n}"
        may_be_empty = f"{cell} is null"
        if choice.output_name == "event_at":
            # An undated row may be an empty row or the totals, which staging tells apart.
            may_be_empty += rf" and regexp_matches({customer}, '\d')"

        if choice.kind is Kind.TIME:
            example = examples.get(choice.position, "")
            values.append(f"{parse_iso_like(cell, example, input.timezone)} as {name}")
            is_plain = f"{name} >= '1000-01-01'"
        else:
            values.append(f"{cell} as {name}")
            is_number = choice.position in numbers
            is_plain = f"isfinite({cell})" if is_number else is_trimmed(cell)
        checks.append(f"({is_plain} or {may_be_empty})")
    return f"""
        select {", ".join(f"c{n}" for n in range(len(choices)))}, {file} as file
        from (select *, {", ".join(values)} from {sheet.scan(numbers)})
        where case when {" and ".join(checks)} then true else error('not plain') end
    """
