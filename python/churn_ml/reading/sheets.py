"""A grid of text cells, from a delimited file or a workbook, and where its header is."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import islice

from churn_ml.reading.columns import count_roles
from churn_ml.reading.inputs import Input
from churn_ml.reading.sql import literal
from churn_ml.reading.streams import TextFile

MAX_ROWS_ABOVE_HEADER = 50
MAX_ROW_LENGTH = 2_000_000

# A row's number, as the user's editor or spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    origin: str
    header_row: int
    header: list[str]
    all_rows: Callable[[], Iterator[Row]] | None
    """None for JSON, which only `scan` reads."""
    separator: str | None = None
    scan: Callable[[Set[int]], str] | None = None
    """SQL like `csv_scan`'s, which is much faster, and fails unless the whole file is regular."""

    def rows(self) -> Iterator[Row]:
        """The rows below the header. A blank line is not a row."""
        assert self.all_rows
        return (row for row in self.all_rows() if row[0] > self.header_row and row[1])

    def place(self, n: int) -> str:
        """Says where the user finds the nth row, counting from 0."""
        if self.all_rows is None:
            return f"record {n + 1} of {self.origin}"
        number, _ = next(islice(self.rows(), n, None))
        return f"row {number} of {self.origin}"


def csv_scan(
    file: TextFile,
    width: int,
    numbers: Set[int],
    separator: str = ",",
    max_row_bytes: int = MAX_ROW_LENGTH,
) -> str:
    """SQL for the rows below line 1 as columns `f<n>`, which are text unless among `numbers`.

    DuckDB's own detection misreads ids, dates and ragged rows silently, so it is off.
    """
    columns = ", ".join(f"f{n}: '{'double' if n in numbers else 'varchar'}'" for n in range(width))
    return f"""read_csv(
        {file.arguments}, columns = {{{columns}}}, delim = {literal(separator)},
        quote = '"', escape = '"', max_line_size = {max_row_bytes},
        header = true, auto_detect = false, strict_mode = true
    )"""


def find_header(input: Input, rows: Iterable[Row]) -> Row | None:
    """The first row that names the most roles, or else the first that is as wide as a table."""
    if "header_row" in input.format:
        return next((row for row in rows if row[0] >= input.format["header_row"]), None)
    top = [row for row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1) if count_filled(row[1])]
    if not top:
        return None
    widest = max(count_filled(cells) for _, cells in top)
    first, *later = [row for row in top if 2 * count_filled(row[1]) > widest]

    def beats_first(cells: list[str]) -> bool:
        # One cell may spell a role by chance: `churned` is also a value of a status column.
        return count_roles(input, cells) > 1 or count_filled(cells) > count_filled(first[1]) + 1

    candidates = [
        *(row for row in top if row[0] < first[0] and count_roles(input, row[1]) > 1),
        first,
        *(row for row in later if beats_first(row[1]) or _looks_like_title(first[1])),
    ]
    return max(candidates, key=lambda row: count_roles(input, row[1]))


def count_filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _looks_like_title(cells: list[str]) -> bool:
    # A header may leave its first cell empty, above an index, but has no gaps further on.
    return cells[0].startswith("#") or len(cells) == 1 or count_filled(cells[1:]) < len(cells) - 1
