"""Reads the columns that hold ids, names and fixed words."""

from churn_ml.log import log
from churn_ml.reading.sql import literal, literals, matches, replaced
from churn_ml.reading.table import MAX_TEXT_SHOWN, Column

YES = ("1", "true", "yes")
NO = ("0", "false", "no")
NO_LABEL = "na|n/a|nan|null"  # How R and databases write an empty cell.
SPLITS = {
    "train": ("train", "training"),
    "validation": ("validation", "validate", "valid", "val", "dev"),
    "test": ("test", "testing", "holdout"),
    "representative": ("representative",),
    "live": ("live",),
}
MAX_LABELS = 20
MIN_STEM = 4  # `churn` and `churned` are one word, but 1 and 10 are not.
WHOLE_FLOAT = r"(-?\d+)\.0+"


def read_text(column: Column) -> str:
    # macOS stores an accent as a character of its own, which would make two names of one.
    return f"nfc_normalize({column.text})"


def read_label(column: Column) -> str:
    word = f"case when not {matches(column.text, NO_LABEL)} then {_word(column.text)} end"
    is_churn = column.choice.output_name == "churned"
    if is_churn and column.input.positive_label is not None:
        return _read_own_label(column, word)
    remedy = "Set churn_positive_label to the value that means churn." if is_churn else "Recode it."
    column.refuse(
        f"{word} not in {literals(YES + NO)}", f"which is none of {', '.join(YES + NO)}. {remedy}"
    )
    return f"{word} in {literals(YES)}"


def read_split(column: Column) -> str:
    branches = " ".join(
        f"when lower({column.text}) in {literals(words)} then {literal(split)}"
        for split, words in SPLITS.items()
    )
    split = f"case {branches} end"
    column.refuse(
        f"{split} is null",
        f"which is none of {', '.join(SPLITS)}. Correct it, or switch the role off with "
        f"`{column.input.var}_columns: {{split: null}}`.",
    )
    return split


def _word(text: str) -> str:
    return replaced(f"lower(nfc_normalize({text}))", (f"^{WHOLE_FLOAT}$", r"\1"))


def _read_own_label(column: Column, word: str) -> str:
    label = column.input.positive_label
    # YAML turns an unquoted yes into true, so each of those words stands for the others.
    given = str(label).strip()
    spellings = next((words for words in (YES, NO) if given.lower() in words), (given,))
    is_positive = f"{word} in ({', '.join(_word(literal(it)) for it in spellings)})"

    # Each label as the user spells it, for the messages.
    labels = (
        column.rows.project(f"{word} as word, {is_positive} as is_positive, {column.text} as text")
        .filter("word is not null")
        .aggregate("word, is_positive, min(text), count(*) as n", "word, is_positive")
        .order("is_positive desc, n desc, word asc")
        .limit(MAX_LABELS + 1)
        .fetchall()
    )
    # A table that is only to be scored has no labels at all.
    if not labels:
        return is_positive
    (positive, is_found, _, _), *others = labels
    if not is_found:
        raise column.input.error(
            f"churn_positive_label is {label!r}, which column {column.name!r} never holds. "
            f"Set it to one of the labels found: {', '.join(repr(it[0]) for it in labels)}."
        )
    if len(others) > 1:
        _check_other_labels(column, positive, {it[0]: it[2] for it in others})
    return is_positive


def _check_other_labels(column: Column, positive: str, others: dict[str, str]) -> None:
    """`others` maps each label in lower case to its spelling."""
    input, shown = column.input, ", ".join(repr(it[:MAX_TEXT_SHOWN]) for it in others.values())
    if len(others) >= MAX_LABELS:
        raise input.error(
            f"column {column.name!r} holds over {MAX_LABELS} labels, such as {shown}. "
            "Recode them, or name another column in `churn_table_columns: {churned: <column>}`."
        )
    for word, text in others.items():
        short, long = sorted((word, positive), key=len)
        if len(short) >= MIN_STEM and long.startswith(short):
            raise input.error(
                f"column {column.name!r} holds {text!r} beside churn_positive_label "
                f"{input.positive_label!r}, and it may mean churn too. Recode it."
            )
    log.info(
        f"{input.name}: in column {column.name!r}, {input.positive_label!r} is churn, "
        f"and {shown} count as stayed."
    )
