"""Small pieces of SQL. Users' text enters a query only through the quoting here."""

import glob
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

SPACE = r"[\s\x{a0}\x{202f}\x{3000}\x00]"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def literals(texts: Iterable[str]) -> str:
    return "[" + ", ".join(map(literal, texts)) + "]"


def path_literal(path: Path) -> str:
    """A path that DuckDB will not take for a glob."""
    return literal(glob.escape(str(path.absolute())))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def matches(text: str, pattern: str) -> str:
    """Whether the whole text matches, in any letter case."""
    return f"regexp_full_match({text}, {literal(pattern)}, 'i')"


def replaced(text: str, *replacements: tuple[str, str]) -> str:
    """The text after each (pattern, replacement) in turn."""
    for pattern, replacement in replacements:
        text = f"regexp_replace({text}, {literal(pattern)}, {literal(replacement)}, 'gi')"
    return text


def trimmed(text: str) -> str:
    """The text without outer spaces, or null where it is blank."""
    return f"case when {_has_plain_ends(text)} then {text} else {_trim(text)} end"


def is_trimmed(text: str) -> str:
    return f"case when {_has_plain_ends(text)} then true else {_trim(text)} = {text} end"


def _has_plain_ends(text: str) -> str:
    """Few values need trimming, and testing their ends is much cheaper than rewriting them."""
    return f"{text} between '!' and '~' and {text}[-1] between '!' and '~'"


def _trim(text: str) -> str:
    return f"nullif({replaced(text, (f'^{SPACE}+|{SPACE}+$', ''))}, '')"


def as_text(value: str, type: DuckDBPyType) -> str:
    """A value of any type as a clean CSV file would hold it: 17850.0 gives `17850`."""
    text = f"cast({value} as varchar)"
    if type.id in ("float", "double", "decimal"):
        return f"""case
            when isnan({value}) then null
            when {value} = trunc({value})
                then coalesce(cast(try_cast({value} as hugeint) as varchar), {text})
            else {text}
        end"""
    return trimmed(text) if type.id in ("varchar", "enum") else text


def temporary_name() -> str:
    return f"churn_input_{uuid4().hex}"


def stored(session: DuckDBPyConnection, rows: DuckDBPyRelation) -> DuckDBPyRelation:
    """The rows in a temporary table, so that they are computed once."""
    view, table = temporary_name(), temporary_name()
    session.register(view, rows)
    session.execute(f"create temp table {table} as from {view}")
    session.unregister(view)
    return session.table(table)


def has_rows(rows: DuckDBPyRelation, count: int = 1) -> bool:
    return len(rows.limit(count).fetchall()) == count
