"""Opens the sheet of a workbook that holds the input."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from churn_ml.reading.columns import count_roles
from churn_ml.reading.inputs import Input
from churn_ml.reading.sheets import Row, Sheet, find_header


def open_workbook(input: Input, path: Path) -> Sheet:
    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        grids = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in _sheet_names(input, path, workbook)
        ]
    except CalamineError as error:
        raise input.error(
            f"{path} cannot be read as a workbook: {error}. Unzip it if it is an archive, "
            "or save it again without a password."
        ) from None

    sheets = {
        grid.name: Sheet(f"sheet {grid.name!r} of {path}", *header, partial(_rows, grid))
        for grid in grids
        if (header := find_header(input, _rows(grid)))
    }
    if not sheets:
        raise input.error(f"{path} has no header. Its first row should name the columns.")
    found = {name: count_roles(input, sheet.header) for name, sheet in sheets.items()}
    fitting = [name for name in sheets if found[name] >= len(input.roles.required)]
    if len(fitting) > 1:
        raise input.error(
            f"the sheets {', '.join(map(repr, fitting))} of {path} could each be the input. "
            f"Choose one with {input.format_hint('sheet', '<name>')}."
        )
    return max(sheets.values(), key=lambda it: (count_roles(input, it.header), len(it.header)))


def _sheet_names(input: Input, path: Path, workbook: CalamineWorkbook) -> list[str]:
    if "sheet" not in input.format:
        return [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    name = str(input.format["sheet"])
    if name not in workbook.sheet_names:
        raise input.error(
            f"{path} has no sheet {name!r}. Choose among "
            f"{', '.join(map(repr, workbook.sheet_names))} "
            f"with {input.format_hint('sheet', '<name>')}."
        )
    return [name]


def _rows(grid: CalamineSheet) -> Iterator[Row]:
    if grid.start is None:
        return
    rows: Iterator[Sequence[object]] = grid.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows, start=1):
        yield number, list(map(_cell_text, cells))


def _cell_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer():
        # By its shortest digits, so that a rounded id ends in zeros, as the spreadsheet shows it.
        return str(int(Decimal(repr(cell))))
    # A fourth decimal keeps the number 1.234 from being taken for a thousand and more.
    return f"{cell}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", str(cell)) else str(cell)
