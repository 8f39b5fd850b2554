"""Puts a feature into words, with one customer's own figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from string import Formatter
from typing import Any

import pandas as pd

EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Feature:
    """A row of the feature catalog. Phrases are the package's own; users' text only fills them."""

    feature: str
    label: str
    name: str
    theme: str
    phrase: str
    phrase_if_missing: str

    def in_words(self, row: Mapping[Any, Any]) -> str:
        if pd.isna(row[self.feature]):
            return self._fill(self.phrase_if_missing, row)
        return self._fill(self.phrase, row)

    def _fill(self, phrase: str, row: Mapping[Any, Any]) -> str:
        words = []
        for text, field, unit, _ in _parts(phrase):
            words.append(text)
            if field == "name":
                words.append(self.name)
            elif field:
                value = row[self.feature if field == "value" else field]
                words.append(_figure(value, unit, row["snapshot_date"]))
        return "".join(words)


@cache
def _parts(phrase: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(phrase))


def _figure(value: Any, unit: str | None, snapshot_date: Any) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return f"unknown {unit}s" if unit else "unknown"
    if unit == "date":
        # Dates reach the model as days before the snapshot, or before 1970 where there is none.
        origin = EPOCH if pd.isna(snapshot_date) else pd.Timestamp(snapshot_date).date()
        return str(origin - timedelta(days=value))
    number = _number(round(value) if unit == "day" else value)
    return f"{number} {unit}{'' if number == '1' else 's'}" if unit else number


def _number(value: float) -> str:
    if abs(value) < 1:
        return f"{value + 0.0:.2g}"
    if abs(value) >= 10_000:
        return f"{value:,.0f}"
    return f"{value:.2f}".rstrip("0").rstrip(".")
