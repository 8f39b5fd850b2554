import itertools
import logging

import duckdb
import pytest

from churn_ml.reading import Input, read_input


@pytest.fixture
def session():
    # A zone far from UTC shows any result that depends on the session's.
    with duckdb.connect() as connection:
        connection.execute("set timezone = 'Pacific/Auckland'")
        yield connection


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a new file, and return its path."""
    numbers = itertools.count(1)

    def save(content, name=None):
        path = tmp_path / (name or f"file_{next(numbers)}.csv")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


@pytest.fixture
def read(session, caplog):
    """Read an input and store it as dbt does. Return its columns as lists, by name."""
    caplog.set_level(logging.INFO, "churn")

    def read(source, var="churn_events", **settings):
        session.register("model", read_input(session, Input(var, source, **settings)))
        session.execute("create or replace table stored as select * from model")
        return session.table("stored").to_arrow_table().to_pydict()

    return read


@pytest.fixture
def read_cells(read, save):
    """Read cells as one column of a CSV file, beside the columns that the input requires."""

    def read_cells(name, cells, var="churn_events", separator=",", **settings):
        required = {"churn_events": {"event_at": "2024-01-01"}, "churn_table": {"churned": "1"}}
        rows = [{"customer_id": "1", **required[var], name: f'"{cell}"'} for cell in cells]
        lines = [separator.join(rows[0]), *(separator.join(row.values()) for row in rows)]
        return read(save("\n".join(lines) + "\n"), var, **settings)[name]

    return read_cells
