"""Refuses ids that lost digits, or that are spelled in two ways by the files of one input."""

from duckdb import DuckDBPyRelation

from churn_ml.reading.sql import has_rows, literal, matches, replaced
from churn_ml.reading.table import Column

# An exponent, or a float of too many digits. 12e45678 is neither, but a hexadecimal id.
ROUNDED = r"'?-?\d([.,]\d+e\+?|e\+)\d+|(9|\d{2,})\d{15}\.0"
# From these on, a float has no room for every whole number.
EXACT_BELOW = {"float": 2**24, "double": 2**53}
# A spreadsheet keeps 15 digits, or the 6 that it showed, and fills up with zeros.
ZERO_FILLED = {r"\d{16,}": r"\d{15}0+", r"\d{12,}": r"\d{6}0+"}
MIN_ZERO_FILLED = 10

# What a tool does to a whole file's ids, as SQL over `id`.
FORM_CHANGES = (
    "lower(id)",
    "upper(id)",
    replaced("id", (r"^[+0]+(\d+)$", r"\1")),
    replaced("id", (r"[-{}(),. ]", "")),
)
MIN_RESPELLED = 3


def is_rounded(column: Column) -> str:
    """SQL for whether a value shows by itself that it has lost digits."""
    if column.type.id in EXACT_BELOW:
        return f"abs(nullif({column.value}, 'nan')) >= {EXACT_BELOW[column.type.id]}"
    return matches(column.text, ROUNDED)


def refuse_rounded(column: Column, ids: DuckDBPyRelation) -> None:
    """`ids` holds the column's distinct values, and their text as `id`."""
    problem = (
        "an id that was stored as a number and rounded, so that different ids now look alike. "
        f"Export the column again as text. {_as_written_hint(column)}"
    )
    if has_rows(ids.filter(is_rounded(column))):
        column.refuse(is_rounded(column), problem)

    for long, filled in ZERO_FILLED.items():
        if not has_rows(
            ids.filter(f"{matches('id', long)} and {matches('id', filled)}"), MIN_ZERO_FILLED
        ):
            continue
        # Some healthy ids end in zeros, but not all those of a file.
        files = _by_file(column, column.text).filter(matches("id", long))
        verdicts = files.aggregate(
            f"file, min(id), count(*) >= {MIN_ZERO_FILLED} and bool_and({matches('id', filled)})",
            "file",
        )
        for file, id, is_filled in sorted(verdicts.fetchall()):
            if is_filled:
                raise column.input.error(
                    f"all long values of column {column.name!r} in {column.table.origins[file]} "
                    f"end in zeros, as does {id!r}, {problem}"
                )


def refuse_changed_forms(column: Column, id: str, ids: DuckDBPyRelation) -> None:
    """`id` is SQL for the id as it will be read.

    `007` and `7` may be two customers. It is a change of form where one file holds nothing but
    the plainer spelling, and several of its ids have a fuller twin elsewhere.
    """
    if len(column.table.origins) == 1 or column.choice.output_name != "customer_id":
        return
    spellings = ids.project(f"{id} as id").distinct()
    for change in FORM_CHANGES:
        changed = spellings.project(f"id as fuller, {change} as plain").filter("fuller <> plain")
        twins = changed.join(spellings.set_alias("spellings"), "plain = id").project(
            "fuller, plain"
        )
        if not has_rows(twins, MIN_RESPELLED):
            continue
        by_file = _by_file(column, id)
        plain_files = by_file.aggregate(
            f"file as plain_file, bool_and({change} = id) as is_plain", "file"
        )
        respelled = (
            by_file.join(plain_files.filter("is_plain").set_alias("files"), "file = plain_file")
            .join(twins.set_alias("twins"), "id = plain")
            .aggregate("file, count(*) as n, min([fuller, plain])", "file")
        )
        for file, count, (fuller, plain) in respelled.order("n desc, file asc").limit(1).fetchall():
            if count >= MIN_RESPELLED:
                [(other,)] = by_file.filter(f"id = {literal(fuller)}").min("file").fetchall()
                origins = column.table.origins
                raise column.input.error(
                    f"{count:,} ids in {origins[file]} are spelled otherwise in other files: "
                    f"{plain!r} is {fuller!r} in {origins[other]}. Each would count as two "
                    f"customers. Export the ids in one form. {_as_written_hint(column)}"
                )


def _by_file(column: Column, id: str) -> DuckDBPyRelation:
    values = column.table.rows.project(f"file, {column.value}").distinct()
    return values.project(f"file, {id} as id").filter("id is not null")


def _as_written_hint(column: Column) -> str:
    return f"If they are right as they stand, set {column.input.format_hint('ids', 'as_written')}."
