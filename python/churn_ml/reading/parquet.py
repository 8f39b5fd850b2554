"""Reads Parquet files, in place where they share one schema."""

from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churn_ml.reading.columns import choose_together
from churn_ml.reading.inputs import Input
from churn_ml.reading.sql import as_text, path_literal, temporary_name
from churn_ml.reading.table import Table


def read_parquet(
    session: DuckDBPyConnection, input: Input, paths: list[Path], pattern: str
) -> Table:
    # Folders named `key=value` are columns of a partitioned table, but not of a single file.
    is_partitioned = not Path(pattern).expanduser().is_file()

    def scan(*paths: Path) -> DuckDBPyRelation:
        try:
            return session.sql(f"""from read_parquet(
                [{", ".join(map(path_literal, paths))}],
                hive_partitioning = {is_partitioned}, hive_types_autocast = false
            )""")
        except duckdb.Error as error:
            raise input.error(f"a Parquet file cannot be read. Write it again. {error}") from None

    files = {str(path): scan(path) for path in paths}
    if len({str((file.columns, file.types)) for file in files.values()}) == 1:
        return Table.from_relation(input, scan(*paths), pattern)

    # DuckDB would merge the types, rounding long ids and shifting times. Text loses nothing.
    choices = choose_together(input, [(origin, file.columns) for origin, file in files.items()])
    name = temporary_name()
    columns = ", ".join(f"c{n} varchar" for n in range(len(choices[0])))
    session.execute(f"create temp table {name} ({columns})")
    for file, chosen in zip(files.values(), choices, strict=True):
        types = file.types
        texts = (as_text(f"#{it.position + 1}", types[it.position]) for it in chosen)
        file.project(", ".join(texts)).insert_into(name)
    return Table(input, choices[0], session.table(name), lambda n: f"row {n + 1} of {pattern}")
