"""Reads ids as text, undoes what an export did to them, and empties those that name nobody."""

from duckdb import DuckDBPyRelation

from churn_ml.log import log
from churn_ml.reading.id_checks import ROUNDED, refuse_changed_forms, refuse_rounded
from churn_ml.reading.sql import has_rows, literal, literals, matches, stored
from churn_ml.reading.table import Column
from churn_ml.reading.words import WHOLE_FLOAT

_STAND_IN_WORDS = (
    r"null|nil|none|nan|nat|n/?a|n\.a\.|undefined|unknown|unidentified|unassigned|missing|empty"
    r"|blank|not[ _-]?(set|available|provided)|no[ _-]?(id|customer|user)|object object"
    r"|(guest|anon|anonymous|walk[ _-]?in)([ _-]?(user|customer|checkout))?"
)
STAND_IN = (
    rf"[(<\[$]?({_STAND_IN_WORDS})[)>\]]?|\\N|#(n/a|ref!|value!|name\?)"
    r"|[-\x{2013}\x{2014}?._*'\x22]+"
    r"|-1(\.0+)?|\{?0{8}(-?0{4}){3}-?0{12}\}?"
)
# These are real ids in some files, so the other ids decide.
STAND_IN_NUMBER = r"(0+|-?9{4,})(\.0+)?"
MIN_IDS_TO_JUDGE = 20
NEIGHBOURHOOD = 1_000
CROWD = 3

FRACTION = r"-?\d+\.\d*[1-9]\d*"
TEXT_MARK = r"'[-+\d].*"  # What makes a spreadsheet keep a number as text.


def read_id(column: Column) -> str:
    text = column.text
    if column.input.keeps_ids_as_written:
        return text
    # Event ids are nearly all distinct, so listing them would cost as much as reading the file.
    is_event = column.choice.output_name == "event_id"
    if is_event and not column.table.is_sample and not column.has(_is_odd(text)):
        return text
    ids = _distinct_ids(column)
    refuse_rounded(column, ids)
    if column.input.is_opt_out:
        # Opt-outs are matched loosely later on, and none may be lost.
        return _without_point(text) if column.is_all(matches(text, WHOLE_FLOAT)) else text

    def occurs(pattern: str) -> bool:
        return has_rows(ids.filter(matches("id", pattern)))

    # What a sample lacks may still be among the rows that it stands for.
    is_sample = column.table.is_sample
    id = text
    # Where `1.1` is an id, so is `1.0`.
    if (is_sample or occurs(WHOLE_FLOAT)) and not occurs(FRACTION):
        id = _without_point(id)
    if is_sample or occurs(TEXT_MARK):
        id = f"case when {matches(text, TEXT_MARK)} then {text}[2:] else {id} end"
    stand_ins = _stand_ins(column, ids)
    if is_sample or stand_ins:
        is_nobody = matches(text, STAND_IN) if is_sample else f"{text} in {literals(stand_ins)}"
        id = f"case when not {is_nobody} then {id} end"
    refuse_changed_forms(column, id, ids)
    return id


def _is_odd(text: str) -> str:
    """SQL for whether an id needs a closer look. The cheap tests spare most ids the pattern."""
    marks = " or ".join(f"contains({text}, '{mark}')" for mark in ".+")
    pattern = f"{STAND_IN}|{WHOLE_FLOAT}|{TEXT_MARK}|{ROUNDED}"
    may_be = f"{text} < '1' or {text} >= ':' and {text}[-1] not between '1' and '9' or {marks}"
    return f"case when {may_be} then {matches(text, pattern)} else false end"


def _distinct_ids(column: Column) -> DuckDBPyRelation:
    """Each value as it is stored, its text as `id`, and its number of rows as `n`."""
    counts = column.rows.aggregate(f"{column.value}, count(*) as n", column.value)
    ids = counts.project(f"*, {column.text} as id").filter("id is not null")
    return stored(column.table.session, ids)


def _without_point(text: str) -> str:
    is_float = f"ends_with({text}, '0') and {matches(text, WHOLE_FLOAT)}"
    return f"case when {is_float} then split_part({text}, '.', 1) else {text} end"


def _stand_ins(column: Column, ids: DuckDBPyRelation) -> list[str]:
    found = ids.filter(matches("id", f"{STAND_IN}|{STAND_IN_NUMBER}"))
    listed = found.project(f"id, n, {matches('id', STAND_IN)}").order("n desc, id asc").fetchall()
    is_sample = column.table.is_sample
    counts = {
        id: rows
        for id, rows, is_sure in listed
        if is_sure or (not is_sample and _stands_apart(ids, id, rows))
    }
    if counts:
        shown = (repr(id) if is_sample else f"{id!r} ({n:,})" for id, n in counts.items())
        log.info(
            f"{column.input.name}: these values of column {column.name!r} are read as no id: "
            f"{', '.join(shown)}."
        )
    return list(counts)


def _stands_apart(ids: DuckDBPyRelation, id: str, rows: int) -> bool:
    """Whether a number such as 0 has no ids near it, or far more rows than any real one."""
    others = ids.filter(f"not {matches('id', f'{STAND_IN}|{STAND_IN_NUMBER}')}")
    distance = f"abs(try_cast(id as double) - cast({literal(id)} as double))"
    [(count, most_rows, has_neighbour)] = others.aggregate(
        f"count(*), max(n), bool_or({distance} < {NEIGHBOURHOOD})"
    ).fetchall()
    return count >= MIN_IDS_TO_JUDGE and (not has_neighbour or rows > CROWD * most_rows)
