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
FAILED_SUM = rf"{numbers.INFINITY}|#(div/0!|value!|ref!|num!|null!|name\?)"
# Squares of larger values would be infinite.
LARGEST = 1e100
CODE = "0[0-9]+"
NUMBER_LOOKS = ["plain", "number", "failed"]


def read_inferred(table: Table) -> dict[str, str]:
    """The SQL that converts each column without a role, by output name."""
    columns = [column for column in table.columns if column.choice.kind is Kind.INFERRED]
    texts = [it for it in columns if not (times.is_typed_time(it) or numbers.is_typed_number(it))]
    counts = table.count_by(
        texts, _look("text"), like=f"case when {_is_plain('text')} then '1' else text end"
    )
    looks = {column.value: count for column, count in zip(texts, counts, strict=True)}
    _log_infinities(table, [it for it in columns if it.type.id in ("float", "double")])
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
        when {_is_plain(text)} then 'plain'
        when {matches(text, CODE)} then 'code'
        when {matches(text, times.MISSING)} then 'missing'
        when {matches(text, FAILED_SUM)} then 'failed'
        when lower({text}) in ('true', 'false') then 'boolean'
        when {matches(text, times.WRITTEN_DATE)} then 'date'
        when {matches(text, numbers.NUMBER)} then 'number'
        else 'text'
    end"""


def _is_plain(text: str) -> str:
    is_number = f"abs({numbers.parse_plain(text)}) < {LARGEST}"
    return f"case when {is_number} then not {matches(text, CODE)} else false end"


def _read_typed(column: Column) -> str:
    if times.is_typed_time(column):
        return times.read_time(column)
    return _finite(numbers.parse_number(column, is_plain=True))


def _read_untyped(column: Column, looks: Counter[str]) -> str:
    if not looks:
        return "cast(null as double)"
    if _holds(column, looks, NUMBER_LOOKS, "numbers") and (
        not looks["number"] or numbers.count_currencies(column) <= 1
    ):
        if looks["failed"]:
            _log_failed_sum(column, matches(column.text, FAILED_SUM))
        return _finite(numbers.parse_number(column, is_plain=not looks["number"]))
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
        f"{column.input.name}: {column.describe_first(is_misfit)}, so it is read as text "
        f"although most of its values are {what}."
    )


def _log_infinities(table: Table, columns: list[Column]) -> None:
    """In one query: each costs in proportion to the table's width."""
    if columns:
        checks = ", ".join(f"bool_or({_is_infinite(column)})" for column in columns)
        for column in compress(columns, table.rows.aggregate(checks).fetchall()[0]):
            _log_failed_sum(column, _is_infinite(column))


def _is_infinite(column: Column) -> str:
    return f"abs({column.value}) >= {LARGEST} and not isnan({column.value})"


def _log_failed_sum(column: Column, has_failed: str) -> None:
    first = column.describe_first(has_failed)
    log.info(f"{column.input.name}: {first}. Such values are read as missing.")


def _finite(number: str) -> str:
    return f"case when abs({number}) < {LARGEST} then {number} end"
