"""Puts a feature into words, with one customer's own figures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from string import Formatter
from typing import Any, Literal

import pandas as pd

EPOCH = date(1970, 1, 1)
DAYS_A_MONTH = 30  # As features count them where rows are monthly.
TIMES = {"0": "not once", "1": "once", "2": "twice"}


@dataclass(frozen=True)
class Wording:
    """How a feature reads as a reason. docs/development.md explains each key."""

    phrase: str | None = None
    phrase_if_missing: str | None = None
    risky: Literal["high", "low"] | None = None
    when: str = "true"
    value: str | None = None
    usual: str | None = None
    usual_phrase: str | None = None
    stands_alone: bool = False
    story: str | None = None
    siblings: Mapping[str, str] = field(default_factory=dict)

    @property
    def unit(self) -> str:
        """That of the value, for the figure that it is set beside."""
        units = (unit for _, name, unit, _ in parts(self.phrase or "") if name == "value")
        return next(units, None) or ""


@dataclass(frozen=True)
class Feature:
    """A row of the feature catalog. Users' text only ever fills a phrase."""

    feature: str
    label: str
    name: str
    theme: str
    wording: Wording

    @property
    def story(self) -> str:
        return self.wording.story or self.theme


@dataclass(frozen=True)
class Style:
    """How this build's figures are written."""

    snapshot_date: date | None = None
    currency: str | None = None
    period_days: int = 1
    """How many days a row of the log stands for."""

    def fill(self, phrase: str, figures: Mapping[str, Any]) -> str:
        return "".join(
            self._in_periods(text) + (self.figure(figures[name], unit or "") if name else "")
            for text, name, unit, _ in parts(phrase)
        )

    def figure(self, value: Any, unit: str = "") -> str:
        if isinstance(value, str):
            return value
        if unit == "date":
            # Dates reach the model as days before the snapshot, or before 1970 where there is none.
            return str((self.snapshot_date or EPOCH) - timedelta(days=round(value)))
        if unit == "money":
            digits = 0 if abs(value) >= 20 or value == round(value) else 2
            return with_currency(f"{value:z,.{digits}f}", self.currency)
        if unit == "percent":
            return f"{value:.{1 if value < 0.095 else 0}%}"
        if unit == "day" and self.period_days >= DAYS_A_MONTH:
            value, unit = value / DAYS_A_MONTH, "month"
        number = _number(round(value) if unit == "day" else value)
        if unit == "time" and number in TIMES:
            return TIMES[number]
        return f"{number} {self._in_periods(unit)}{'s' * (number != '1')}" if unit else number

    def _in_periods(self, text: str) -> str:
        if self.period_days == 1:
            return text
        period = {7: "week", 30: "month", 90: "quarter"}.get(self.period_days, "period")
        text = text.replace("active day", f"active {period}")
        if self.period_days < DAYS_A_MONTH:
            return text
        text = text.replace(f"last {DAYS_A_MONTH} days", "last month")
        return re.sub(r"(\d+) days", lambda days: self.figure(int(days[1]), "day"), text)


def with_currency(amount: str, currency: str | None) -> str:
    """A sign touches the digits, and a code stands apart: -£12 and -EUR 12."""
    digits = amount.lstrip("+-\N{MINUS SIGN}")
    mark = f"{currency}\N{NO-BREAK SPACE}" if currency and currency[-1].isalpha() else currency
    return amount.removesuffix(digits) + (mark or "") + digits


@cache
def parts(phrase: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(phrase))


def fields_of(*phrases: str | None) -> list[str]:
    return sorted({name for phrase in phrases for _, name, _, _ in parts(phrase or "") if name})


def is_known(value: Any) -> bool:
    return not pd.isna(value)


def _number(value: float) -> str:
    if abs(value) < 1:
        return f"{value + 0.0:.2g}"
    if abs(value) >= 100:
        # A year or a code takes no separator.
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.0f}"
    return f"{value:.1f}".removesuffix(".0")
