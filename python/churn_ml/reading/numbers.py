"""Reads numbers as people write them: `1,234.50`, `1.234,50 €`, `(12)`, `12-`, `5%`."""

from churn_ml.reading.sql import SPACE, literal, matches, replaced
from churn_ml.reading.table import Column

MISSING = r"na|n/a|#n/a|nan|nat|<na>|null|none|\\N|-"
INFINITY = r"[+-]?(inf(inity)?|∞|[\d.]+e\+?[1-9]\d{2,})"

MONEY_ROLES = ("amount", "monthly_amount", "value", "revenue")
MAX_MONEY = 1e15
# Above any count or long serial number, and well below what a 32-bit float holds.
MAX_NUMBER = 1e30

_CURRENCY = r"[a-z]{0,2}\p{Sc}|usd|eur|gbp|jpy|cny|chf|cad|aud|inr|brl|sek|nok|dkk|pln|kr\.?|zł"


def _digits_pattern(point: str, thousands: str) -> str:
    mark = rf"([{thousands}'\x{{2019}}]|{SPACE})"
    whole = rf"(\d+|[1-9]\d{{0,2}}({mark}\d{{3}})+|[1-9]\d?({mark}\d\d)+{mark}\d{{3}})"
    return rf"({whole}([{point}]\d*)?|[{point}]\d+)(e[+-]?\d+)?"


def _number_pattern(digits: str) -> str:
    money = rf"(({_CURRENCY}){SPACE}*)?"
    unit = rf"({SPACE}*({_CURRENCY}|%))?"
    sign = r"[+\x{2212}-]"
    return (
        rf"({sign}?{money}|{money}{sign}){digits}{unit}"
        rf"|{money}{digits}-{unit}"
        rf"|{money}\({money}{digits}{unit}\)"
    )


WITH_POINT = _number_pattern(_digits_pattern(".", ","))
WITH_COMMA = _number_pattern(_digits_pattern(",", "."))
NUMBER = f"{WITH_POINT}|{WITH_COMMA}"


def is_typed_number(column: Column) -> bool:
    return column.type.id.endswith(("int", "integer", "float", "double", "decimal"))


def read_number(column: Column) -> str:
    is_filled = f"not {matches(column.text, MISSING)}"
    is_usual = f"abs({parse_plain(column.text)}) < {limit(column)}"
    if is_typed_number(column):
        number = parse_number(column, is_plain=True)
    elif not column.has(f"({is_usual}) is not true and {is_filled}"):
        return parse_number(column, is_plain=True)
    else:
        _refuse_mixed_currencies(column)
        number = parse_number(column, is_plain=False)
        column.refuse(
            f"{number} is null and {is_filled}",
            "which is not a finite number. Correct or empty it.",
        )
    refuse_absurd(column, number)
    return number


def limit(column: Column) -> float:
    return MAX_MONEY if column.choice.output_name in MONEY_ROLES else MAX_NUMBER


def is_absurd(column: Column, number: str) -> str:
    """SQL for whether the value is infinite, or so large that sums and squares of it would be."""
    is_large = f"abs({number}) >= {limit(column)}"
    if is_typed_number(column):
        return is_large
    return f"({is_large} or {matches(column.text, INFINITY)})"


def refuse_absurd(column: Column, number: str) -> None:
    column.refuse(
        is_absurd(column, number),
        f"which is too large to be real: the limit is {limit(column):.0e}. Correct or empty it.",
    )


def parse_number(column: Column, *, is_plain: bool) -> str:
    """SQL for the number, or null. `is_plain` says that `parse_plain` reads all of them."""
    if is_typed_number(column):
        # Through its text, a 32-bit 19.99 stays 19.99.
        value = f"cast({column.value} as varchar)" if column.type.id == "float" else column.value
        return f"nullif(cast({value} as double), 'nan')"

    text, table = column.text, column.table
    usual_mark = table.input.format.get("decimal", "," if table.hints_decimal_comma else ".")
    if is_plain and usual_mark == ".":
        return parse_plain(text)

    branches = [
        f"when {matches(text, WITH_POINT)} then {_parse(text, '.')}",
        f"when {matches(text, WITH_COMMA)} then {_parse(text, ',')}",
    ]
    if _decimal_mark(column) == ",":
        branches.reverse()
    return f"case {' '.join(branches)} end"


def parse_plain(text: str) -> str:
    """SQL that reads finite numbers such as `-12.5` fast, and gives null for anything else."""
    number = f"try_cast({text} as double)"
    # The cast alone would read the code 2024_01 as 202401.
    return f"case when isfinite({number}) and not contains({text}, '_') then {number} end"


def _parse(text: str, point: str) -> str:
    digits = replaced(
        text,
        (_CURRENCY, ""),
        (r"^[^\d.,]*[(\x{2212}-](.*)$", r"-\1"),
        (r"^(.*\d)-(\D*)$", r"-\1\2"),
        ("%", "e-2"),
        (rf"[^\de{point}-]", ""),
        (",", "."),
    )
    return f"try_cast({digits} as double)"


def _decimal_mark(column: Column) -> str:
    """The mark that decides values such as `1,234`, which either convention can read."""
    input, text = column.input, column.text
    if "decimal" in input.format:
        return str(input.format["decimal"])
    is_ambiguous = (
        rf"regexp_matches({text}, '\d[.,]\d') "
        f"and {matches(text, WITH_POINT)} and {matches(text, WITH_COMMA)}"
    )
    if not column.has(is_ambiguous):
        return "."
    marks = _marks_shown(column) or {
        mark for other in column.table.columns_like(NUMBER, MISSING) for mark in _marks_shown(other)
    }
    if len(marks) == 1:
        return marks.pop()
    choices = input.format_hint("decimal", '"."', '","')
    raise input.error(
        f"{column.describe_first(is_ambiguous)}, where the mark could set off decimals or "
        f"thousands. Say which is the decimal mark: {choices}."
    )


def _marks_shown(column: Column) -> set[str]:
    """The decimal marks that some value of the column cannot be read without."""
    point, comma = matches(column.text, WITH_POINT), matches(column.text, WITH_COMMA)
    dollars = matches(column.text, r"\W*[$£]\d+,.*")  # Nobody means 1.234 by $1,234.
    proofs = {".": f"{point} and (not {comma} or {dollars})", ",": f"{comma} and not {point}"}
    return {mark for mark, proof in proofs.items() if column.has(proof)}


def count_currencies(column: Column) -> int:
    return int(column.aggregate(f"count(distinct {_currency(column)})")[0])


def _currency(column: Column) -> str:
    return f"nullif(regexp_extract(lower({column.text}), {literal(_CURRENCY)}), '')"


def _refuse_mixed_currencies(column: Column) -> None:
    if count_currencies(column) > 1:
        [commonest] = column.aggregate(f"mode({_currency(column)})")
        column.refuse(
            f"{_currency(column)} != {literal(commonest)}",
            f"but other amounts are in {commonest.upper()}. Convert them to one currency.",
        )
