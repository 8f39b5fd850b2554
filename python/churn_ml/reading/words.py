"""Reads the columns that hold ids, names and fixed words."""

from churn_ml.reading.sql import literal, literals, matches, replaced
from churn_ml.reading.table import Column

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
WHOLE_FLOAT = r"(-?\d+)\.0+"


def read_id(column: Column) -> str:
    # A tool that held the ids as floats wrote all of them so. A lone `1.0` is an id as it stands.
    if column.type.id == "varchar" and column.is_all(matches(column.text, WHOLE_FLOAT)):
        return f"split_part({column.text}, '.', 1)"
    return column.text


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

    counts = column.rows.project(f"{word} as word").filter("word is not null")
    commonest = counts.aggregate("word, count(*) as n", "word").order("n desc, word").limit(2)
    words = [word for word, _ in commonest.fetchall()]
    column.refuse(
        f"{word} not in {literals(words)}",
        f"a third label beside {' and '.join(map(repr, words))}. "
        "churn_positive_label needs a column with two labels: recode the others or empty them.",
    )
    # A table that is only to be scored has no labels at all.
    if words and not column.has(is_positive):
        raise column.input.error(
            f"churn_positive_label is {label!r}, which column {column.choice.source_name!r} never "
            f"holds. Set it to one of the labels found: {', '.join(map(repr, words))}."
        )
    return is_positive
