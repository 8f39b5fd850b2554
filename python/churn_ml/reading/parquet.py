"""Reads Parquet files, in place where they share one schema."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

from churn_ml.reading.columns import Choice, choose_together
from churn_ml.reading.folders import folder_columns
from churn_ml.reading.id_checks import EXACT_BELOW
from churn_ml.reading.inputs import Input, Kind
from churn_ml.reading.sql import as_text, literal, path_literal, temporary_name
from churn_ml.reading.table import Table, chosen_values


@dataclass(frozen=True)
class _File:
    path: Path
    names: list[str]
    types: list[str]
    folders: dict[str, str | None]

    @property
    def header(self) -> list[str]:
        return [*self.names, *self.folders]


def read_parquet(
    session: DuckDBPyConnection, input: Input, paths: list[Path], *, is_glob: bool
) -> Table:
    files = [_open(session, input, path, is_glob=is_glob) for path in paths]
    origins = [str(path) for path in paths]
    if all((it.header, it.types) == (files[0].header, files[0].types) for it in files):
        [chosen] = choose_together(input, [(origins[0], files[0].header)])
        rows = _scan(session, files)
        return Table(
            session, input, chosen, rows.project(f"{chosen_values(rows, chosen)}, file"), origins
        )

    # DuckDB would merge the types, rounding long ids and shifting times. Text loses nothing.
    choices = choose_together(input, [(str(file.path), file.header) for file in files])
    name = temporary_name()
    columns = ", ".join(f"c{n} varchar" for n in range(len(choices[0])))
    session.execute(f"create temp table {name} ({columns}, file int)")
    for number, (file, chosen) in enumerate(zip(files, choices, strict=True)):
        rows = _scan(session, [file])
        types = rows.types
        texts = (_as_text(it, types[it.position]) for it in chosen)
        rows.project(f"{', '.join(texts)}, {number}").insert_into(name)
    return Table(session, input, choices[0], session.table(name), origins)


def _as_text(choice: Choice, type: DuckDBPyType) -> str:
    value = f"#{choice.position + 1}"
    if choice.kind is Kind.ID and type.id in EXACT_BELOW:
        # Written out in full, a rounded id would pass for a whole one.
        return f"""case
            when isfinite({value}) and abs({value}) >= {EXACT_BELOW[type.id]}
                then printf('%.16e', {value})
            else {as_text(value, type)}
        end"""
    return as_text(value, type)


def _open(session: DuckDBPyConnection, input: Input, path: Path, *, is_glob: bool) -> _File:
    try:
        rows = session.sql(f"from read_parquet({path_literal(path)}, hive_partitioning = false)")
        schema = session.sql(f"select type, num_children from parquet_schema({path_literal(path)})")
        _, *nodes = schema.fetchall()
    except duckdb.Error as error:
        raise input.error(f"a Parquet file cannot be read. Write it again. {error}") from None
    types = [
        "INT96" if stored == "INT96" and type.id.startswith("timestamp") else str(type)
        for stored, type in zip(_stored_types(iter(nodes)), rows.types, strict=True)
    ]
    # Folders are columns of a partitioned table, but not of a single file.
    return _File(
        path, rows.columns, types, folder_columns(path.absolute(), rows.columns) if is_glob else {}
    )


def _stored_types(nodes: Iterator[tuple[str | None, int | None]]) -> Iterator[str | None]:
    """The type of each column, from a schema that lists nested fields after their parent."""
    for type, children in nodes:
        yield type
        left = children or 0
        while left:
            left += (next(nodes)[1] or 0) - 1


def _scan(session: DuckDBPyConnection, files: list[_File]) -> DuckDBPyRelation:
    """The columns of the files' one header by position, then `file`."""
    first = files[0]
    # INT96 times, which Spark, Hive and Impala write, are UTC but do not say so.
    own = [
        f"timezone('UTC', f{n})" if type == "INT96" else f"f{n}"
        for n, type in enumerate(first.types)
    ]
    folders = [
        f"cast([{', '.join(_text(file.folders[key]) for file in files)}] as varchar[])[file + 1]"
        for key in first.folders
    ]
    values = ", ".join(f"{value} as v{n}" for n, value in enumerate([*own, *folders]))
    return session.sql(f"""
        select {values}, file
        from (
            select *, cast(file_index as int) as file
            from read_parquet(
                [{", ".join(path_literal(file.path) for file in files)}], hive_partitioning = false
            ) as parquet ({", ".join(f"f{n}" for n in range(len(own)))})
        )
    """)


def _text(value: str | None) -> str:
    return "null" if value is None else literal(value)
