"""Types a column that has no role as a number, a time or text, from all of its values."""

from churn_ml.log import log
from churn_ml.reading import numbers, times
from churn_ml.reading.sql import matches
from churn_ml.reading.table import Column
from churn_ml.reading.words import read_text

# What a division by zero or a broken formula leaves in a column of numbers.
FAILED_SUM = r"[+-]?inf(inity)?|#(div/0!|value!|ref!|num!|null!|name\?)"
ZERO_PADDED = r"0\d+"
# Above this share of numbers or dates, the user is told which value made a column text.
NEARLY_ALL = 0.9


def read_inferred(column: Column) -> str:
    text = column.text
    if not column.has(f"{text} is not null"):
        return "cast(null as double)"
    if times.is_typed_time(column):
        return times.read_time(column)
    if numbers.is_typed_number(column) or _holds_numbers(column):
        return _read_finite_number(column)
    if _holds(column, times.WRITTEN_DATE, times.MISSING, "dates"):
        return times.read_time(column)
    if column.is_all(matches(text, "true|false")):
        return f"lower({text})"
    return read_text(column)


def _holds_numbers(column: Column) -> bool:
    if column.has(matches(column.text, ZERO_PADDED)):
        return False
    return column.is_all(matches(column.text, numbers.PLAIN)) or (
        _holds(column, numbers.NUMBER, f"{numbers.MISSING}|{FAILED_SUM}", "numbers")
        and numbers.count_currencies(column) <= 1
    )


def _holds(column: Column, pattern: str, missing: str, what: str) -> bool:
    """Whether there are values that match the pattern, and all others are missing."""
    fits = matches(column.text, pattern)
    misfits = f"not {fits} and not {matches(column.text, missing)}"
    fitting, others = column.aggregate(*(f"count(*) filter ({test})" for test in (fits, misfits)))
    if others and fitting >= NEARLY_ALL * (fitting + others):
        log.info(
            f"{column.input.var}: {column.describe_first(misfits)}, so it is read as text "
            f"although most of its values are {what}."
        )
    return bool(fitting and not others)


def _read_finite_number(column: Column) -> str:
    number = numbers.parse_number(column)
    is_typed = numbers.is_typed_number(column)
    has_failed = f"isinf({number})" if is_typed else matches(column.text, FAILED_SUM)
    if column.has(has_failed):
        log.info(
            f"{column.input.var}: {column.describe_first(has_failed)}. "
            "Such values are read as missing."
        )
    return f"case when isfinite({number}) then {number} end"
