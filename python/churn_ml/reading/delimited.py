"""Opens delimited text: finds its separator and header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from churn_ml.log import log
from churn_ml.reading.columns import count_roles
from churn_ml.reading.inputs import Input
from churn_ml.reading.sheets import MAX_ROW_LENGTH, Row, Sheet, count_filled, csv_scan, find_header
from churn_ml.reading.streams import TextFile

SEPARATORS = ",;\t|"
HEAD_BYTES = 1_000_000
HEAD_LINES = 1_000
HEAD_LENGTH = 10_000_000
UTF_8 = ("utf-8", "utf-8-sig")


def open_delimited(file: TextFile) -> Sheet:
    input, path = file.input, file.path
    # The module has one limit for the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))
    encoding = input.format.get("encoding") or _detect_encoding(file.head(HEAD_BYTES))
    if encoding is None:
        raise input.error(f"{path} is not delimited text, Parquet or a workbook. Save it as one.")
    other_encoding = input.format_hint("encoding", "<name>")
    if encoding not in UTF_8 and "encoding" not in input.format:
        log.info(f"{input.name}: reading {path} as {encoding}. To change it, set {other_encoding}.")

    def lines() -> Iterator[str]:
        with file.open() as stream:
            text = io.TextIOWrapper(stream, encoding, newline="")  # type: ignore[type-var]
            try:
                for number, line in enumerate(iter(partial(text.readline, MAX_ROW_LENGTH), ""), 1):
                    if len(line) == MAX_ROW_LENGTH:
                        raise input.error(
                            f"line {number} of {path} reaches the limit of {MAX_ROW_LENGTH:,} "
                            "characters. Check the file's line ends, or leave out the long column."
                        )
                    yield line
            except UnicodeError:
                raise input.error(
                    f"{path} is not all {encoding} text. Name its encoding, such as cp1252, "
                    f"with {other_encoding}."
                ) from None

    head = _head(lines())
    separator, (header_row, header) = _find_layout(input, path, head)

    def all_rows() -> Iterator[Row]:
        number = 0
        try:
            for number, cells in _split(lines(), separator, strict=True, after=header_row):
                yield number, cells
        except csv.Error as error:
            raise input.error(
                f"row {max(number, header_row) + 1} of {path} cannot be split into cells "
                f"({error}). Look for a quote that is not closed or not doubled."
            ) from None

    # DuckDB's reader takes UTF-8 only, and keeps the quotes of a cell that starts with spaces.
    is_regular = (
        encoding in UTF_8
        and header_row == 1
        and separator.isascii()
        and separator != " "
        and not any(re.search(rf'{re.escape(separator)} +"', line) for line in head)
    )
    scan = partial(csv_scan, file, len(header), separator=separator)
    return Sheet(str(path), header_row, header, all_rows, separator, scan if is_regular else None)


def _detect_encoding(head: bytes) -> str | None:
    import chardet

    encoding = chardet.detect(
        head,
        max_bytes=HEAD_BYTES,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # A few accents in a table cannot tell these from cp1252, which is far more common.
        exclude_encodings=["tis-620", "cp874", "cp1250", "cp1254", "cp1257", "cp1258"],
        compat_names=False,
    )["encoding"]
    return "utf-8" if encoding == "ascii" else encoding  # Only the head is known to be ASCII.


def _head(lines: Iterable[str]) -> list[str]:
    head, length = [], 0
    for line in islice(lines, HEAD_LINES):
        head.append(line.removeprefix("\ufeff"))
        length += len(line)
        if length > HEAD_LENGTH:
            break
    return head


def _find_layout(input: Input, path: Path, head: list[str]) -> tuple[str, Row]:
    """The separator under which the header names the most roles, and that header."""
    declared = re.fullmatch(r'"?sep=(.)"?\s*', head[0], re.IGNORECASE) if head else None
    if declared:
        head = ["", *head[1:]]
    given = input.format.get("separator") or (declared and declared[1])

    layouts: list[tuple[str, Row]] = []
    for separator in given or SEPARATORS + " ":
        # Titles and names hold spaces, so those separate only where nothing else does.
        if separator == " " and any(count_filled(header) > 1 for _, (_, header) in layouts):
            break
        with suppress(csv.Error):
            if header := find_header(input, _split(head, separator, strict=False)):
                layouts.append((separator, header))
    if not layouts:
        raise input.error(f"{path} has no header. Its first row should name the columns.")
    return max(layouts, key=lambda it: (count_roles(input, it[1][1]), count_filled(it[1][1])))


def _split(lines: Iterable[str], separator: str, *, strict: bool, after: int = 0) -> Iterator[Row]:
    """The rows that start below line `after`, each numbered by its last line."""
    lines = islice(lines, after, None)
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ((after + reader.line_num, cells) for cells in reader)
