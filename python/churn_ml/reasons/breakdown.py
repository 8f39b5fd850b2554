"""Takes each listed customer's score apart by theme, and words the parts that make fair reasons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import duckdb
import numpy as np
import pandas as pd

from churn_ml.reasons.peers import REMARKABLE
from churn_ml.reasons.statements import Audience, Teller
from churn_ml.reasons.wording import Feature, Style, is_known

REASONS = 3
# Themes shown in a breakdown, beside any others that gave a reason.
THEMES = 5
OTHER_THEMES = "everything else"
# A theme is a reason only if it adds this much in log-odds, and this share of the strongest one's.
LEAST_CONTRIBUTION, LEAST_SHARE = 0.05, 0.1


class Part(NamedTuple):
    """A part of a score, a reason, or both."""

    customer_id: str
    theme: str
    contribution: float | None
    feature: str | None = None
    reason: str | None = None
    reason_rank: int | None = None


@dataclass(frozen=True)
class Stakes:
    """Those of an ordinary customer: the mean chance of churn, and the median value."""

    risk: float
    value: float | None


def explained(
    rows: pd.DataFrame,
    contributions: pd.DataFrame,
    catalog: Mapping[str, Feature],
    audience: Audience,
    ordinary: Stakes,
) -> Iterator[Part]:
    """`rows` hold each customer's features, `listed_risk` and `listed_value`."""
    features = [catalog[name] for name in contributions.columns]
    theme_numbers, found = pd.factorize(np.array([feature.theme for feature in features]))
    themes = found.tolist()
    members = [np.flatnonzero(theme_numbers == it).tolist() for it in range(len(themes))]
    values = contributions.to_numpy()
    all_totals = np.column_stack([values[:, columns].sum(axis=1) for columns in members])

    with duckdb.connect(config={"threads": 1}) as session:
        tellers = [Teller(feature, rows, audience, session) for feature in features]
        listed = rows[["customer_id", "listed_risk", "listed_value"]].itertuples(index=False)
        for position, (customer_id, risk, value) in enumerate(listed):
            told: dict[int, Part] = {}
            spoken_of: list[Teller] = []
            # On so few numbers, lists are several times as fast as arrays.
            own, totals = values[position].tolist(), all_totals[position].tolist()
            for theme in _raising_risk(totals):
                strongest = sorted(members[theme], key=own.__getitem__, reverse=True)
                able = [
                    tellers[column]
                    for column in strongest
                    # Where the wording names no risky side, only the model can vouch for one.
                    if features[column].wording.risky or own[column] > 0
                ]
                if best := _best_statement(able, position, spoken_of):
                    teller, words = best
                    spoken_of.append(teller)
                    feature, total = teller.feature, totals[theme]
                    told[theme] = Part(customer_id, feature.theme, total, feature.label, words)
                if len(told) == REASONS:
                    break
            reasons = _with_stakes(
                list(told.values()), customer_id, Stakes(risk, value), ordinary, audience.style
            )
            yield from (one._replace(reason_rank=rank) for rank, one in enumerate(reasons, 1))
            spoken = {theme for theme, part in told.items() if part in reasons}
            yield from _unspoken(customer_id, themes, totals, spoken)


def _raising_risk(totals: list[float]) -> list[int]:
    least = max(LEAST_CONTRIBUTION, LEAST_SHARE * max(totals))
    raising = (theme for theme, total in enumerate(totals) if total >= least)
    return sorted(raising, key=totals.__getitem__, reverse=True)


def _best_statement(
    tellers: list[Teller], position: int, spoken_of: list[Teller]
) -> tuple[Teller, str] | None:
    """A change from the customer's own past says more than a difference from others."""
    first = None
    for teller in tellers:
        found = (not first or teller.feature.wording.usual) and teller.statement(position)
        if found and not any(map(teller.repeats, spoken_of)):
            if found.is_against_own_past:
                return teller, found.words
            first = first or (teller, found.words)
    return first


def _with_stakes(
    reasons: list[Part], customer_id: str, own: Stakes, ordinary: Stakes, style: Style
) -> list[Part]:
    """Says so where value put the customer on the list, and leaves nobody without a reason."""
    if is_known(own.value) and own.value and own.value > REMARKABLE * (ordinary.value or 0):
        is_main = own.risk <= ordinary.risk or not reasons
        words = (
            f"{'listed for their value' if is_main else 'high value'}: "
            f"{style.figure(own.value, 'money')} at stake "
            f"(typical customer: {style.figure(ordinary.value or 0, 'money')})"
        )
        valued = [Part(customer_id, "value at stake", None, "customer_value", words)]
        return (valued + reasons if is_main else reasons + valued)[:REASONS]
    risk, average = (style.figure(one.risk, "percent") for one in (own, ordinary))
    words = f"no single cause: a risk of {risk} (average: {average})"
    return reasons or [Part(customer_id, "overall risk", None, "churn_probability", words)]


def _unspoken(
    customer_id: str, themes: list[str], totals: list[float], spoken: set[int]
) -> Iterator[Part]:
    """The rest of the score: the largest themes by name, and the others together."""
    order = sorted(
        (it for it, total in enumerate(totals) if total), key=lambda it: -abs(totals[it])
    )
    for theme in order[:THEMES]:
        if theme not in spoken:
            yield Part(customer_id, themes[theme], totals[theme])
    if others := [theme for theme in order[THEMES:] if theme not in spoken]:
        yield Part(customer_id, OTHER_THEMES, sum(totals[theme] for theme in others))
