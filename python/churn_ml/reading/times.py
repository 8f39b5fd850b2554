"""Reads dates and times as wall-clock time in `churn_timezone`."""

import re

from churn_ml.reading import numbers
from churn_ml.reading.sql import SPACE, literal, literals, matches, replaced
from churn_ml.reading.table import Column

MISSING = rf"{numbers.MISSING}|0000-00-00( 00:00:00)?"

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WEEKDAY = r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_DAY = r"\d\d?(st|nd|rd|th)?"
_YEAR = r"(\d\d|\d{4})"
_GAP = r"[-/., ]*"
_ZONE = r"(z|utc|gmt|(utc|gmt)?[+-]\d\d?(:?\d\d)?)"
_CLOCK = rf"((t|,?{SPACE}+)\d\d?:\d\d(:\d\d([.,]\d+)?)?({SPACE}*[ap]m)?( ?{_ZONE})?)?"

_ISO = r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?)?"
_ISO_UTC = r"(Z|\+00(:00)?)"
_YEAR_FIRST = rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?{_CLOCK}"
# With dots, a short year needs padding, or the version 1.2.10 would be a date.
_NEEDS_ORDER = rf"(\d\d?[-/]\d\d?[-/]{_YEAR}|\d\d?\.\d\d?\.\d{{4}}|\d\d\.\d\d\.\d\d){_CLOCK}"
_NAMED_MONTH = (
    rf"({_WEEKDAY})?({_DAY}{_GAP}{_MONTH}{_GAP}|{_MONTH}{_GAP}{_DAY}[-/., ]+){_YEAR}{_CLOCK}"
)
WRITTEN_DATE = f"{_YEAR_FIRST}|{_NEEDS_ORDER}|{_NAMED_MONTH}"

# Formats for text whose punctuation has become spaces. %y comes first, as %Y reads 24 as year 24.
_ORDERS = {
    "day_first": ["%d %m %y", "%d %m %Y"],
    "month_first": ["%m %d %y", "%m %d %Y"],
    "year_first": ["%y %m %d"],
}
_NAMED_MONTH_FORMATS = ["%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y"]
_CLOCK_FORMATS = [
    "",
    " %H:%M:%S",
    " %H:%M",
    " %H:%M:%S %f",
    " %I:%M:%S %p",
    " %I:%M %p",
    " %I:%M:%S %f %p",
]


def is_typed_time(column: Column) -> bool:
    return column.type.id.startswith(("date", "timestamp"))


def read_time(column: Column) -> str:
    zone = column.input.timezone
    if is_typed_time(column):
        has_zone = bool(re.search("time zone|timestamptz", str(column.type).lower()))
        value = f"cast({column.value} as timestamptz)" if has_zone else column.value
        time = _in_zone(value, zone) if has_zone else value
        # PostgreSQL marks an open end with infinity.
        return f"case when isfinite({value}) then cast({time} as timestamp) end"

    time = parse_iso(column.text, zone)
    is_bad = f"{time} is null and not {matches(column.text, MISSING)}"
    if column.has(is_bad):
        time = f"coalesce({time}, {_parse_digits(column)}, {_parse_written(column)})"
        order = column.input.format.get("date_order")
        column.refuse(
            f"{time} is null and not {matches(column.text, MISSING)}",
            f"which is not a date{f' with date_order {order}' if order else ''}. "
            "Write it like 2024-01-31 or 2024-01-31 09:30:00, or empty it.",
        )
    return time


def parse_iso(text: str, zone: str) -> str:
    """SQL that reads the commonest ISO 8601 forms fast, and gives null for anything else."""
    # The cast alone would drop an offset, and read 02/01/24 as year 2.
    time = f"try_cast({text} as timestamp)"
    return f"""case
        when {matches(text, _ISO)} then {time}
        when {matches(text, _ISO + _ISO_UTC)} then {_from_utc(time, zone)}
    end"""


def parse_iso_like(text: str, example: str, zone: str) -> str:
    """`parse_iso`, faster on the form of the example. The caller must refuse short years."""
    form = re.fullmatch(_ISO + f"{_ISO_UTC}?", example)
    if not form:
        return parse_iso(text, zone)
    clock, fraction, utc = form.group(1, 2, 3)
    format = f"%Y-%m-%d{clock[0] + '%H:%M:%S' if clock else ''}{'.%f' if fraction else ''}"
    time = f"try_strptime({text}, {literal(format + (utc or ''))})"
    return f"coalesce({_from_utc(time, zone) if utc else time}, {parse_iso(text, zone)})"


def _in_zone(moment: str, zone: str) -> str:
    """UTC needs no calendar, and is over ten times faster without one."""
    if zone == "UTC":
        return f"make_timestamp(epoch_us({moment}))"
    return f"timezone({literal(zone)}, {moment})"


def _from_utc(time: str, zone: str) -> str:
    return time if zone == "UTC" else f"timezone({literal(zone)}, timezone('UTC', {time}))"


def _parse_digits(column: Column) -> str:
    """SQL for yyyymmdd, epoch and spreadsheet times, which their number of digits tells apart."""
    text, zone = column.text, column.input.timezone
    number = f"try_cast({text} as decimal(28, 6))"

    def epoch(microseconds: str) -> str:
        return _from_utc(f"make_timestamp(cast({microseconds} as bigint))", zone)

    compact = literals(["%Y%m%d", "%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d%H%M%S"])
    whole_seconds = f"round({number} * 86400) * 1000000"
    forms = {
        r"(19|20|99)\d{6}(\d\d){0,3}(\.0+)?": (
            f"try_strptime(split_part({text}, '.', 1), {compact})"
        ),
        r"\d{9,10}(\.\d+)?": epoch(f"{number} * 1000000"),
        r"\d{12,13}(\.\d+)?": epoch(f"{number} * 1000"),
        r"\d{15,16}": epoch(text),
        r"[1-8]\d{18}|\d{18}": epoch(f"{text}[:-4]"),
        r"[3-6]\d{4}(\.\d+)?": (
            f"timestamp '1899-12-30' + to_microseconds(cast({whole_seconds} as bigint))"
        ),
    }
    if column.has(matches(text, r"1[0-8]\d{8}(\d{3})*(\.\d+)?")):
        forms["0"] = epoch("0")
    branches = " ".join(f"when {matches(text, form)} then {time}" for form, time in forms.items())
    return f"case {branches} end"


def is_written_date(text: str) -> str:
    """SQL for whether the text is a date in some order of day, month and year."""
    any_order = [format for formats in _ORDERS.values() for format in formats]
    return f"{_parse_without_offset(text, any_order)} is not null"


def _parse_without_offset(text: str, order_formats: list[str]) -> str:
    return f"""case
        when {matches(text, _YEAR_FIRST)} then {_strptime(text, ["%Y %m %d"])}
        when {matches(text, _NEEDS_ORDER)} then {_strptime(text, order_formats)}
        when {matches(text, _NAMED_MONTH)} then {_strptime(text, _NAMED_MONTH_FORMATS)}
    end"""


def _parse_written(column: Column) -> str:
    text = column.text
    local = _parse_without_offset(text, _ORDERS[_date_order(column)])

    def offset_part(group: int) -> str:
        return rf"regexp_extract({text}, '([+-])(\d\d?):?(\d\d)?$', {group})"

    hours, minutes = (
        f"coalesce(try_cast({offset_part(1)} || {offset_part(group)} as int), 0)"
        for group in (2, 3)
    )
    utc = f"{local} - to_minutes({hours} * 60 + {minutes})"
    return f"""case
        when {matches(text, f".*:.*{_ZONE}")} then {_from_utc(utc, column.input.timezone)}
        else {local}
    end"""


def _strptime(text: str, date_formats: list[str]) -> str:
    spaced = replaced(
        text,
        (rf"(:\d\d([.,]\d+)?({SPACE}*[ap]m)?) ?{_ZONE}$", r"\1"),
        (rf"^{_WEEKDAY}", ""),
        (r"(\d)(st|nd|rd|th|t)", r"\1 "),
        (_MONTH, r" \1 "),
        (r"([ap]m)$", r" \1"),
        (r"([.,]\d{6})\d+", r"\1"),
        (rf"([-/.,]|{SPACE})+", " "),
    )
    formats = [date + clock for clock in _CLOCK_FORMATS for date in date_formats]
    return f"try_strptime({spaced}, {literals(formats)})"


def _date_order(column: Column) -> str:
    """How to read dates such as 01/02/2024: by the setting, or by what the values allow."""
    input, text = column.input, column.text
    needs_order = matches(text, _NEEDS_ORDER)
    if "date_order" in input.format or not column.has(needs_order):
        return str(input.format.get("date_order", "day_first"))

    orders = _orders_shown(column) or {
        order
        for other in column.table.columns_like(WRITTEN_DATE, MISSING)
        for order in _orders_shown(other)
    }
    if len(orders) == 1:
        return orders.pop()
    # Nobody puts the month first with dots.
    if not orders and not column.has(f"{needs_order} and not contains({text}[:3], '.')"):
        return "day_first"
    offered = sorted(orders or ("day_first", "month_first"))
    cause = "dates here fit more than one order" if orders else "no date here settles the order"
    raise input.error(
        f"{column.describe_first(needs_order)}, and {cause} of day, month and year. "
        f"Set {input.format_hint('date_order', *offered)}."
    )


def _orders_shown(column: Column) -> set[str]:
    """The orders that some value of the column speaks for."""
    first, second, third = (
        f"case when {matches(column.text, _NEEDS_ORDER)} "
        rf"then cast(regexp_extract({column.text}, '^(\d+).(\d+).(\d+)', {group}) as int) end"
        for group in (1, 2, 3)
    )
    shown = column.aggregate(
        f"max({first}) > 12",
        f"max({second}) > 12",
        # 24/01/31 is a valid day-first date too, but years do not vary more than days do.
        f"max({second}) <= 12 and max({third}) <= 31 "
        f"and count(distinct {third}) > count(distinct {first})",
    )
    return {order for order, is_shown in zip(_ORDERS, shown, strict=True) if is_shown}
