"""Opens JSON Lines and JSON arrays as sheets, with a column `a.b` for each nested field."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from churn_ml.reading.columns import choose_columns, loose_name
from churn_ml.reading.sheets import Sheet
from churn_ml.reading.sql import literals
from churn_ml.reading.streams import TextFile

HEAD_BYTES = 4_096
# A header may start with a bracket too, as in `[Customer ID],[Date]`.
START = rb'(?:\xef\xbb\xbf)?\s*(?:(?P<array>\[)\s*(?:\{|\]\s*$)|\{\s*["}])'

# The keys that lead from a record to one of its values.
Field = tuple[str, ...]


def is_json(file: TextFile) -> bool:
    return bool(_start(file))


def open_json(session: DuckDBPyConnection, files: Sequence[TextFile]) -> list[Sheet]:
    found = [list(dict.fromkeys(_fields(session, file))) for file in files]
    every = dict.fromkeys(chain(*found))
    # An object that is null in some records is no field of its own.
    objects = {field[:depth] for field in every for depth in range(len(field))}
    names = {field: ".".join(field) for field in every if field not in objects}
    if files and not names:
        raise files[0].input.error(f"{files[0].path} holds no records. Export it again.")
    return [
        _sheet(file, {it: names[it] for it in fields if it in names}, names)
        for file, fields in zip(files, found, strict=True)
    ]


def _sheet(file: TextFile, own: dict[Field, str], every: dict[Field, str]) -> Sheet:
    """A record may leave an empty field out, so a whole file may lack any but a required one."""
    input, origin = file.input, str(file.path)
    if own:
        required = {it: input.columns[it] for it in input.roles.required if it in input.columns}
        choose_columns(replace(input, columns=required), list(own.values()), origin)
    fields, taken = dict(own), set(map(loose_name, own.values()))
    for field, name in every.items():
        if loose_name(name) not in taken:
            fields[field] = name
            taken.add(loose_name(name))
    return Sheet(origin, 0, list(fields.values()), None, scan=partial(_scan, file, list(fields)))


def _start(file: TextFile) -> re.Match[bytes] | None:
    return re.match(START, file.head(HEAD_BYTES))


def _records(file: TextFile) -> str:
    """As plain JSON: DuckDB's own typing would round long ids and drop times' offsets."""
    start = _start(file)
    format = "array" if start and start["array"] else "auto"
    return f"read_json_objects({file.arguments}, format = '{format}')"


def _fields(session: DuckDBPyConnection, file: TextFile) -> Iterator[Field]:
    try:
        shapes = session.sql(f"""
            select json_structure(json)::varchar as shape, count(*) as n from {_records(file)}
            group by shape order by n desc, shape asc
        """).fetchall()
    except (duckdb.InvalidInputException, duckdb.IOException) as error:
        cause = str(error).splitlines()[0].partition("Error: ")[2].partition("Try ")[0].strip()
        raise file.input.error(
            f"{file.path} cannot be read as JSON. {cause} Export it again, one record to a line."
        ) from None
    for text, _ in shapes:
        shape = json.loads(text)
        if not isinstance(shape, dict):
            raise file.input.error(
                f"{file.path} holds a record that is not a JSON object. Remove it."
            )
        if len(shapes) == shapes[0][1] == 1:
            _refuse_wrapper(file, shape)
        yield from _leaves(shape, ())


def _leaves(shape: dict[str, Any], above: Field) -> Iterator[Field]:
    for key, inner in shape.items():
        if isinstance(inner, dict):
            yield from _leaves(inner, (*above, key))
        else:
            yield (*above, key)


def _refuse_wrapper(file: TextFile, shape: dict[str, Any]) -> None:
    """An API's answer is one object, with the records somewhere inside."""
    for key, inner in shape.items():
        if isinstance(inner, list) and isinstance(inner[0], dict):
            raise file.input.error(
                f"{file.path} is one object, with its records under {key!r}. "
                "Save that array alone, or one record to a line."
            )


def _scan(file: TextFile, fields: list[Field], *_: object) -> str:
    pointers = (
        "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in field)
        for field in fields
    )
    cells = ", ".join(f"cells[{n + 1}] as f{n}" for n in range(len(fields)))
    return f"""(
        select {cells}
        from (select json_extract_string(json, {literals(pointers)}) as cells from {_records(file)})
    )"""
