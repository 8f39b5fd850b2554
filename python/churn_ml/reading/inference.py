"""Types the columns that have no role as numbers, times or text, from all of their values."""

from collections import Counter
from itertools import compress

from churn_ml.log import log
from churn_ml.reading import numbers, times
from churn_ml.reading.inputs import Kind
from churn_ml.reading.sql import literals, matches
from churn_ml.reading.table import Column, Table
from churn_ml.reading.words import read_text

# What a division by zero or a broken formula leaves in a column of numbers.
FAILED_SUM = r"#(div/0!|value!|ref!|num!|null!|name\?)"
NUMBER_LOOKS = ["plain", "number", "failed"]


def read_inferred(table: Table) -> dict[str, str]:
    """The SQL that converts each column without a role, by output name."""
    columns = [column for column in table.columns if column.choice.kind is Kind.INFERRED]
    texts = [it for it in columns if not (times.is_typed_time(it) or numbers.is_typed_number(it))]
    counts = table.count_by(texts, _look("text"))
    looks = {column.value: count for column, count in zip(texts, counts, strict=True)}
    _refuse_absurd(table, [it for it in columns if numbers.is_typed_number(it)])
    return {
        column.choice.output_name: (
            _read_untyped(column, looks[column.value])
            if column.value in looks
            else _read_typed(column)
        )
        for column in columns
        # A separator at the end of each line leaves a column with no name and no values.
        if column.choice.source_name or looks.get(column.value) != Counter()
    }


def _look(text: str) -> str:
    """SQL for a word that says what a value looks like."""
    return f"""case
        when {matches(text, "0[0-9]+")} then 'code'
        when abs({numbers.parse_plain(text)}) < {numbers.MAX_NUMBER} then 'plain'
        when {matches(text, numbers.INFINITY)} then 'number'
        when {matches(text, times.MISSING)} then 'missing'
        when {matches(text, FAILED_SUM)} then 'failed'
        when lower({text}) in ('true', 'false') then 'boolean'
        when {matches(text, times.WRITTEN_DATE)} then 'date'
        when {matches(text, numbers.NUMBER)} then 'number'
        else 'text'
    end"""


def _read_typed(column: Column) -> str:
    if times.is_typed_time(column):
        return times.read_time(column)
    return numbers.parse_number(column, is_plain=True)


def _read_untyped(column: Column, looks: Counter[str]) -> str:
    if not looks:
        return "cast(null as double)"
    if _holds(column, looks, NUMBER_LOOKS, "numbers") and (
        not looks["number"] or numbers.count_currencies(column) <= 1
    ):
        if looks["failed"]:
            first = column.describe_first(matches(column.text, FAILED_SUM))
            log.info(f"{column.input.var}: {first}. Such values are read as missing.")
        number = numbers.parse_number(column, is_plain=not looks["number"])
        if looks["number"]:
            numbers.refuse_absurd(column, number)
        return number
    if _holds(column, looks, ["date"], "dates") and _has_only_real_dates(column, looks):
        return times.read_time(column)
    if looks["boolean"] and looks.keys() <= {"boolean", "missing"}:
        return f"case when {matches(column.text, 'true|false')} then lower({column.text}) end"
    return read_text(column)


def _holds(column: Column, looks: Counter[str], wanted: list[str], what: str) -> bool:
    """Whether some values look as wanted and all others are missing."""
    fitting = sum(looks[look] for look in wanted)
    others = looks.total() - fitting - looks["missing"]
    if 0 < others < fitting:
        _log_misfit(column, f"{_look(column.text)} not in {literals([*wanted, 'missing'])}", what)
    return fitting > 0 and not others


def _has_only_real_dates(column: Column, looks: Counter[str]) -> bool:
    """Codes such as 20-45-77 only look like dates."""
    is_unreal = f"{_look(column.text)} = 'date' and not {times.is_written_date(column.text)}"
    [unreal] = column.aggregate(f"count(*) filter ({is_unreal})")
    if 0 < 2 * unreal < looks["date"]:
        _log_misfit(column, is_unreal, "dates")
    return not unreal


def _log_misfit(column: Column, is_misfit: str, what: str) -> None:
    log.info(
        f"{column.input.var}: {column.describe_first(is_misfit)}, so it is read as text "
        f"although most of its values are {what}."
    )


def _refuse_absurd(table: Table, columns: list[Column]) -> None:
    """In one query: each costs in proportion to the table's width."""
    if columns:
        checks = ", ".join(f"bool_or({numbers.is_absurd(it, _read_typed(it))})" for it in columns)
        for column in compress(columns, table.rows.aggregate(checks).fetchall()[0]):
            numbers.refuse_absurd(column, _read_typed(column))
