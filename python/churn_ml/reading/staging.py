"""Gathers the rows of sheets into one temporary table of text."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.log import log
from churn_ml.reading.columns import Choice, choose_together
from churn_ml.reading.inputs import Input
from churn_ml.reading.sheets import Sheet, count_filled, csv_scan
from churn_ml.reading.sql import SPACE, matches, temporary_name, trimmed
from churn_ml.reading.table import Table

# Patterns for a row's cells joined together. A rule or bare units below the header are empty too.
EMPTY_ROW = rf"({SPACE}|[-%\p{{Sc}}])*"
TOTALS_ROW = r"\s*(grand )?totals?:?( \PL*)?"


def stage_sheets(session: DuckDBPyConnection, input: Input, sheets: list[Sheet]) -> Table:
    choices = choose_together(input, [(sheet.origin, sheet.header) for sheet in sheets])
    name = temporary_name()
    columns = ", ".join(f"c{n} varchar" for n in range(len(choices[0])))
    session.execute(f"create temp table {name} ({columns}, sheet int, look varchar)")
    for number, (sheet, chosen) in enumerate(zip(sheets, choices, strict=True)):
        if sheet.header_row > 1:
            log.info(f"{input.var}: the header of {sheet.origin} is row {sheet.header_row}.")
        _insert(session, input, sheet, f"insert into {name} {_select(sheet, number, chosen)}")

    def locate_rowid(rowid: int) -> str:
        [(number, offset)] = session.sql(f"""
            select sheet, {rowid} - min(rowid) from {name}
            group by sheet having {rowid} between min(rowid) and max(rowid)
        """).fetchall()
        row, _ = next(islice(sheets[number].rows(), offset, None))
        return f"row {row} of {sheets[number].origin}"

    [(empty,)] = session.sql(f"select count(*) from {name} where look = 'empty'").fetchall()
    if empty:
        log.info(f"{input.var}: skipped {empty:,} empty row{'s' * (empty > 1)}.")
    kept = "look != 'empty'"
    for (rowid,) in session.sql(f"""
        select max(rowid) from {name} where {kept}
        group by sheet having arg_max(look, rowid) = 'totals' order by sheet
    """).fetchall():
        if _skips_totals(input, locate_rowid(rowid)):
            kept += f" and rowid != {rowid}"

    def locate(n: int) -> str:
        nth = f"select rowid from {name} where {kept} order by rowid limit 1 offset {n}"
        return locate_rowid(session.sql(nth).fetchall()[0][0])

    rows = session.sql(f"select * exclude (sheet, look) from {name} where {kept}")
    return Table(input, choices[0], rows, locate, any(it.separator == ";" for it in sheets))


def _select(sheet: Sheet, number: int, choices: list[Choice]) -> str:
    cells = ", ".join(trimmed(f"f{choice.position}") for choice in choices)
    row = f"concat_ws(' ', {', '.join(f'f{n}' for n in range(len(sheet.header)))})"
    return f"""select {cells}, {number}, case
        when {matches(row, EMPTY_ROW)} then 'empty'
        when {matches(row, TOTALS_ROW)} then 'totals'
        else 'data'
    end"""


def _insert(session: DuckDBPyConnection, input: Input, sheet: Sheet, insert: str) -> None:
    if sheet.scan:
        # Python's reader copes with what DuckDB's refuses, or else says which row is at fault.
        with suppress(duckdb.InvalidInputException, duckdb.IOException):
            session.execute(f"{insert} from {sheet.scan(set())}")
            return
    with TemporaryDirectory() as folder:
        path = Path(folder, "regular.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            writer.writerow(range(len(sheet.header)))  # DuckDB learns the line end from line 1.
            writer.writerows(_regular_rows(input, sheet))
        session.execute(f"{insert} from {csv_scan(path, len(sheet.header), set())}")


def _regular_rows(input: Input, sheet: Sheet) -> Iterator[list[str]]:
    """The rows at the header's width, where that adds or drops only empty cells."""
    width = len(sheet.header)
    for number, cells in sheet.rows():
        if len(cells) == width:
            yield cells
        elif count_filled(cells) and count_filled(cells[width:] + sheet.header[len(cells) :]):
            raise input.error(
                f"row {number} of {sheet.origin} has {len(cells)} cell{'s' * (len(cells) > 1)} "
                f"where the header has {width}: {(sheet.separator or ',').join(cells)[:200]!r}. "
                "Complete or delete the row, and put quotes around cells that hold the separator."
            )
        else:
            yield (cells + [""] * width)[:width]


def _skips_totals(input: Input, place: str) -> bool:
    setting = input.format.get("totals_row")
    if setting is None:
        raise input.error(
            f"{place} looks like a row of totals. "
            f"Set {input.format_hint('totals_row', 'skip', 'keep')}."
        )
    if setting == "skip":
        log.info(f"{input.var}: skipped the totals in {place}.")
    return bool(setting == "skip")
