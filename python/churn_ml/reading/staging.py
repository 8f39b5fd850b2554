"""Gathers the rows of sheets into one temporary table of text."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.log import log
from churn_ml.reading.columns import Choice, choose_together
from churn_ml.reading.inputs import Input
from churn_ml.reading.sheets import MAX_ROW_LENGTH, Sheet, count_filled, csv_scan
from churn_ml.reading.sql import SPACE, matches, temporary_name, trimmed
from churn_ml.reading.streams import TextFile
from churn_ml.reading.table import Table

# Patterns for a row's cells joined together. A rule or bare units below the header are empty too.
EMPTY_ROW = rf"({SPACE}|[-%\p{{Sc}}])*"
TOTALS_ROW = r"\s*(grand )?totals?:?( \PL*)?"


def stage_sheets(session: DuckDBPyConnection, input: Input, sheets: list[Sheet]) -> Table:
    choices = choose_together(input, [(sheet.origin, sheet.header) for sheet in sheets])
    name = temporary_name()
    columns = ", ".join(f"c{n} varchar" for n in range(len(choices[0])))
    session.execute(f"create temp table {name} ({columns}, file int, look varchar)")
    for number, (sheet, chosen) in enumerate(zip(sheets, choices, strict=True)):
        if sheet.header_row > 1:
            log.info(f"{input.name}: the header of {sheet.origin} is row {sheet.header_row}.")
        _insert(session, input, sheet, f"insert into {name} {_select(sheet, number, chosen)}")

    def place(file: int, rowid: int) -> str:
        [(first,)] = session.sql(f"select min(rowid) from {name} where file = {file}").fetchall()
        return sheets[file].place(rowid - first)

    [(empty,)] = session.sql(f"select count(*) from {name} where look = 'empty'").fetchall()
    if empty:
        log.info(f"{input.name}: skipped {empty:,} empty row{'s' * (empty > 1)}.")
    kept = "look != 'empty'"
    for file, rowid in session.sql(f"""
        select file, max(rowid) from {name} where {kept}
        group by file having arg_max(look, rowid) = 'totals' order by file
    """).fetchall():
        if _skips_totals(input, place(file, rowid)):
            kept += f" and rowid != {rowid}"

    def place_kept(file: int, n: int) -> str:
        [(rowid,)] = session.sql(f"""
            select rowid from {name} where {kept} and file = {file}
            order by rowid asc limit 1 offset {n}
        """).fetchall()
        return place(file, rowid)

    rows = session.sql(f"select * exclude (look) from {name} where {kept}")
    origins = [sheet.origin for sheet in sheets]
    has_semicolons = any(sheet.separator == ";" for sheet in sheets)
    return Table(session, input, choices[0], rows, origins, place_kept, has_semicolons)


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
        # A character takes up to four bytes, and each cell has gained quotes.
        scan = csv_scan(
            TextFile(input, path), len(sheet.header), set(), max_row_bytes=5 * MAX_ROW_LENGTH
        )
        session.execute(f"{insert} from {scan}")


def _regular_rows(input: Input, sheet: Sheet) -> Iterator[list[str]]:
    """The rows at the header's width, where that adds or drops only empty cells."""
    width = len(sheet.header)
    for number, cells in sheet.rows():
        if sum(map(len, cells)) > MAX_ROW_LENGTH:
            raise input.error(
                f"row {number} of {sheet.origin} is over the limit of {MAX_ROW_LENGTH:,} "
                "characters. Leave out the long columns."
            )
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
        log.info(f"{input.name}: skipped the totals in {place}.")
    return bool(setting == "skip")
