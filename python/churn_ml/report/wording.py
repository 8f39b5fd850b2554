"""How numbers, dates and names are written, so that each reads the same everywhere."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from churn_ml.reasons.wording import with_currency

Format = Callable[[Any], str]

MISSING = "\N{EN DASH}"
MINUS = "\N{MINUS SIGN}"
MODEL_NAMES = {
    "blend": "Blend of trees and logistic",
    "lightgbm": "LightGBM",
    "logistic": "Logistic regression",
    "one_column": "One-column rule",
    "recency": "Days since last seen",
    "adaboost": "AdaBoost",
    "naive_bayes": "Naive Bayes",
    "tuned_full": "Tuned on all features",
    "tuned_reduced": "Tuned on the kept features",
    "xgboost": "XGBoost",
}


def number(spec: str) -> Format:
    def written(value: float | None) -> str:
        return MISSING if value is None else format(value, spec).replace("-", MINUS)

    return written


whole = number("z,.0f")
money = number("z,.2f")
percent = number("z.0%")
fine_percent = number("z.1%")
score = number("z.3f")
gain = number("+z.3f")
ratio = number("z.2f")


def amount(value: float) -> str:
    """A total of money. Cents matter only in a small one."""
    return whole(value) if abs(value) >= 100 else money(value)


def plain(value: float | None) -> str:
    """A number of unknown scale, such as a feature's value."""
    return whole(value) if value is None or abs(value) >= 1000 else number("z.4g")(value)


def rate(value: float) -> str:
    """A share that the user set, with the digits that they gave."""
    return f"{plain(100 * value)}%"


def points(value: float | None) -> str:
    """A difference between two shares."""
    return MISSING if value is None else number("+z.1f")(100 * value)


def chance(value: float) -> str:
    """Rounding must not turn a prediction into a certainty."""
    return {"100%": ">99%", "0%": "<1%"}.get(percent(value), percent(value))


def interval(row: Mapping[str, Any], name: str, written: Format) -> str:
    """The ends that the marts keep in `<name>_low` and `<name>_high`, if there are any."""
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return "" if low is None else f"{written(low)} to {written(high)}"


def day(value: date | None) -> str:
    return MISSING if value is None else f"{value.day} {value:%b %Y}"


def month(value: date) -> str:
    return f"{value:%b %Y}"


def counted(count: int, noun: str) -> str:
    return f"{whole(count)} {noun}{'' if count == 1 else 's'}"


def text(value: object, most: int = 200) -> str:
    """Users' text on one line, and cut short, so that no input can swell the page."""
    if value is None:
        return MISSING
    line = str(value)[: most + 1]
    if not line.isprintable():
        line = "".join(letter if letter.isprintable() else " " for letter in line)
    return line if len(line) <= most else line[: most - 1] + "\N{HORIZONTAL ELLIPSIS}"


def in_currency(written: Format, currency: str | None) -> Format:
    return lambda value: MISSING if value is None else with_currency(written(value), currency)


def words(name: str | None) -> str:
    """One of the marts' own codes, such as nearly_lapsed."""
    return (name or MISSING).replace("_", " ").capitalize()


def named(names: Mapping[str, str]) -> Format:
    """A code with a colon holds the user's own text, as in country: UK."""
    return lambda code: names.get(code) or (text(code, 60) if ":" in code else words(code))


model = named(MODEL_NAMES)
