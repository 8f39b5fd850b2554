"""Matches the columns of a source to roles, and names the output's columns."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count

from churn_ml.errors import ChurnError
from churn_ml.reading.inputs import IS_DELETED, LIST_ROLES, ROLE_KINDS, Input, Kind, TextCopy

MAX_COLUMNS = 2_000
MAX_NAMES_SHOWN = 60

DBT_SNAPSHOT_ROLES = {"valid_from": "dbt_valid_from", "valid_to": "dbt_valid_to"}
DBT_SNAPSHOT_COLUMNS = {
    *DBT_SNAPSHOT_ROLES.values(),
    "dbt_scd_id",
    "dbt_updated_at",
    IS_DELETED,
}


@dataclass(frozen=True)
class Choice:
    """A source column that is read."""

    position: int
    source_name: str
    output_name: str
    kind: Kind


def choose_columns(input: Input, header: Sequence[str], origin: str) -> list[Choice]:
    """The columns to read: roles in their fixed order, then the listed or the other columns."""
    if len(header) > MAX_COLUMNS:
        raise input.error(
            f"{origin} has {len(header):,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns that you need."
        )
    search = _Search(input, [_clean(name) for name in header], origin)
    roles = search.roles()
    choices = [Choice(at, search.names[at], role, ROLE_KINDS[role]) for role, at in roles.items()]

    if input.roles.keeps_other_columns:
        bookkeeping = DBT_SNAPSHOT_COLUMNS if input.var == "churn_customers" else set()
        choices += [
            Choice(at, name, IS_DELETED, Kind.LABEL)
            for at, name in enumerate(search.names)
            if bookkeeping and name.lower() == IS_DELETED
        ]
        others = [
            (at, Kind.INFERRED)
            for at, name in enumerate(search.names)
            if at not in roles.values() and name.lower() not in bookkeeping
        ]
    elif input.roles.digests_other_columns:
        others = [(at, Kind.TEXT) for at in range(len(header)) if at not in roles.values()]
    else:
        others = [
            (search.require(role, str(name)), ROLE_KINDS[role])
            for role in LIST_ROLES
            for name in input.columns.get(role) or []
        ]

    # Absent roles are reserved too: later steps know a role by its name alone.
    taken = {*input.roles.all, *input.roles.reserved, *(it.output_name for it in input.text_copies)}
    in_source = {name.casefold() for name in search.names}
    prefix = f"{input.table}_" if input.table else ""
    for at, kind in dict.fromkeys(others):
        name = prefix + (search.names[at] or f"column_{at + 1}")
        suffixed = (f"{name}_{n}" for n in count(2) if f"{name}_{n}".casefold() not in in_source)
        output = next(new for new in chain([name], suffixed) if new.casefold() not in taken)
        taken.add(output.casefold())
        choices.append(Choice(at, search.names[at], output, kind))
    return choices + [search.copy(it) for it in input.text_copies]


def choose_together(input: Input, headers: Sequence[tuple[str, list[str]]]) -> list[list[Choice]]:
    """The columns to read from each (origin, header), all in the order of the first."""
    files = [
        {it.output_name.casefold(): it for it in choose_columns(input, header, origin)}
        for origin, header in headers
    ]
    for (origin, _), file in zip(headers, files, strict=True):
        for name in sorted(file.keys() ^ files[0].keys()):
            choice = file.get(name) or files[0][name]
            raise input.error(
                f"only one of {headers[0][0]} and {origin} has the column "
                f"{choice.source_name or choice.output_name!r}. "
                "Give the files the same columns, or narrow the glob."
            )
    return [[file[name] for name in files[0]] for file in files]


def count_roles(input: Input, cells: Sequence[str]) -> int:
    """How many roles would find their column if these cells were the header."""
    found = set(map(loose_name, cells))
    names = (input.columns.get(role) or role for role in input.roles.all)
    return sum(loose_name(str(name)) in found for name in names)


def _clean(name: str) -> str:
    return unicodedata.normalize("NFC", name.replace("\0", "").strip())


@lru_cache(maxsize=MAX_COLUMNS)
def loose_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "", _clean(name).casefold()) or name


@dataclass(frozen=True)
class _Search:
    input: Input
    names: list[str]
    origin: str

    def roles(self) -> dict[str, int]:
        """The position of each role that is mapped or found."""
        mapping, roles = self.input.columns, self.input.roles
        for role in mapping:
            if role not in roles.all:
                raise self._error(
                    f"there is no role {role!r}. The roles are {', '.join(roles.all)}.",
                    roles.required[0],
                )
        single = [role for role in roles.all if role not in LIST_ROLES]
        mapped = {
            role: self.require(role, str(mapping[role]))
            for role in single
            if mapping.get(role) is not None
        }
        found = dict(mapped)
        for role in single:
            if role in mapping:
                continue
            if role in roles.required:
                found[role] = self.require(role, role)
                continue
            at = self._find(role, role)
            if at is None and role in DBT_SNAPSHOT_ROLES:
                at = self._find(role, DBT_SNAPSHOT_ROLES[role])
            if at is not None and at not in mapped.values():
                found[role] = at
        return {role: found[role] for role in single if role in found}

    def require(self, role: str, name: str) -> int:
        at = self._find(role, name)
        if at is None:
            raise self._error(f"{self.origin} has no column {name!r} for the role {role}.", role)
        return at

    def copy(self, wanted: TextCopy) -> Choice:
        at = self._find(wanted.setting, wanted.source_name)
        if at is None:
            raise self.input.error(
                f"{wanted.setting} names {wanted.source_name!r}, which is no column of "
                f"{self.origin}. {self._found()} Check its spelling."
            )
        return Choice(at, self.names[at], wanted.output_name, Kind.TEXT)

    def _find(self, role: str, name: str) -> int | None:
        spellings: list[Callable[[str], str]] = [str, str.casefold, loose_name]
        for spell in spellings:
            wanted = spell(_clean(name))
            positions = [at for at, other in enumerate(self.names) if spell(other) == wanted]
            if len(positions) > 1:
                raise self._error(
                    f"{len(positions)} columns of {self.origin} could be {name!r}. "
                    "If they are spelled alike, rename all but one.",
                    role,
                )
            if positions:
                return positions[0]
        return None

    def _found(self) -> str:
        shown = ", ".join(repr(name[:80]) for name in self.names[:MAX_NAMES_SHOWN])
        more = ", ..." if len(self.names) > MAX_NAMES_SHOWN else ""
        return f"The columns found are {shown}{more}."

    def _error(self, problem: str, role: str) -> ChurnError:
        value = "[<column>]" if role in LIST_ROLES else "<column>"
        return self.input.error(
            f"{problem} {self._found()} Set {self.input.hint('columns', role, value)}."
        )
