"""What can fairly be said of one feature of a customer, beside their own past or their peers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa

from churn_ml.modeling.rows import Floats
from churn_ml.reasons.peers import REMARKABLE_CHANGE, Peers, differs_remarkably, side_of
from churn_ml.reasons.wording import Feature, Style, fields_of, is_known, parts

OWN_FIELDS = ("name", "value", "usual")
# Other units are clear from the phrase: "3 active days (typical customer: 12)".
REPEATED_UNITS = ("day", "date", "money", "percent")


@dataclass(frozen=True)
class Audience:
    """A sample of today's customers, whom those listed are set beside."""

    rows: pd.DataFrame
    risks: Floats
    style: Style
    days_since_closure: float | None = None


@dataclass(frozen=True)
class Statement:
    words: str
    is_against_own_past: bool = False


@dataclass(frozen=True)
class Teller:
    """Speaks of one feature, for a batch of customers."""

    feature: Feature
    rows: pd.DataFrame
    audience: Audience
    session: duckdb.DuckDBPyConnection

    def statement(self, position: int) -> Statement | None:
        wording, style = self.feature.wording, self.audience.style
        if not self._figures:
            return None
        figures = {name: values[position] for name, values in self._figures.items()}
        figures["name"], value = self.feature.name, figures["value"]
        if not is_known(value):
            words = self._filled(wording.phrase_if_missing, figures)
            return Statement(words) if words and self._peers.risk_of_group(value) else None
        if not (figures["when"] and (words := self._filled(wording.phrase, figures))):
            return None
        if wording.stands_alone:
            return Statement(words)

        unit = wording.unit if wording.unit in REPEATED_UNITS else ""
        if self._is_unlike_own_past(value, figures["usual"], unit):
            own = style.fill(wording.usual_phrase or f"usually {{usual:{unit}}}", figures)
            return Statement(f"{words} ({own})", is_against_own_past=True)
        if isinstance(value, str) or (self._peers.is_grouped and not wording.risky):
            if not (risks := self._peers.risk_of_group(value)):
                return None
            within, without = (style.figure(risk, "percent") for risk in risks)
            return Statement(f"{words} (average risk {within}, others {without})")
        if not self._peers.stands_out(value, wording.risky):
            return None
        if "value" not in fields_of(wording.phrase):
            return Statement(words)
        if self._peers.typical == 0 < value:
            return Statement(f"{words} (most customers: none)")
        # One visit or one day more is no news, however few the others have.
        if wording.risky and abs(value - self._peers.typical) == 1:
            return None
        typical = style.figure(self._peers.typical, unit)
        is_visible = typical != style.figure(value, unit)
        return Statement(f"{words} (typical customer: {typical})") if is_visible else None

    def repeats(self, other: Teller) -> bool:
        """Built-in features name their story. Of a user's own, only the data can tell."""
        mine, theirs = self.feature, other.feature
        if mine.wording.risky and theirs.wording.risky:
            return mine.story == theirs.story
        return mine.story == theirs.story or self._peers.is_like(other._peers)

    def _is_unlike_own_past(self, value: Any, usual: Any, unit: str) -> bool:
        style = self.audience.style
        return (
            is_known(usual)
            and side_of(value, usual) == self.feature.wording.risky
            and differs_remarkably(value, usual, REMARKABLE_CHANGE)
            and style.figure(value, unit) != style.figure(usual, unit)
        )

    def _filled(self, phrase: str | None, figures: Mapping[str, Any]) -> str | None:
        if not phrase or not all(is_known(figures[name]) for name in fields_of(phrase)):
            return None
        words = self.audience.style.fill(phrase, figures)
        # Features do not count the days on which the business was shut, but a reader would.
        reach = self.audience.days_since_closure
        spans_closure = reach is not None and any(
            unit == "day" and figures[name] > reach for _, name, unit, _ in parts(phrase) if name
        )
        return f"{words}, closures aside" if spans_closure else words

    @cached_property
    def _peers(self) -> Peers:
        values = self._evaluated(self.audience.rows)["value"]
        return Peers(values.to_pandas(), self.audience.risks)

    @cached_property
    def _figures(self) -> dict[str, list[Any]]:
        """Empty where there is no phrase, or this build lacks a feature that it names."""
        wording = self.feature.wording
        is_worded = wording.phrase or wording.phrase_if_missing
        if not is_worded or not set(self._columns.values()) <= set(self.rows.columns):
            return {}
        return dict(self._evaluated(self.rows).to_pydict())

    @cached_property
    def _columns(self) -> dict[str, str]:
        """The column behind each field of the wording."""
        it = self.feature.wording
        named = fields_of(it.phrase, it.phrase_if_missing, it.when, it.value, it.usual)
        others = {name: it.siblings.get(name, name) for name in named if name not in OWN_FIELDS}
        return {"value": self.feature.feature} | others

    def _evaluated(self, rows: pd.DataFrame) -> pa.Table:
        """Each field's values, with the wording's SQL worked out."""
        it = self.feature.wording
        given = pa.table({name: pa.array(rows[column]) for name, column in self._columns.items()})
        if (it.when, it.value, it.usual) == ("true", None, None):
            constants = {"usual": pa.nulls(len(rows)), "when": pa.repeat(True, len(rows))}
            return pa.table({name: given[name] for name in given.column_names} | constants)
        quoted = {name: f'"{name}"' for name in [*self._columns, "usual"]}
        value, usual, when = (
            sql.format_map(quoted) for sql in (it.value or "{value}", it.usual or "null", it.when)
        )
        return (
            self.session.from_arrow(given)
            .project(f'* replace ({value} as "value")')
            .project(f"*, cast({usual} as double) as usual")
            .project(f'*, coalesce({when}, false) as "when"')
            .to_arrow_table()
        )
