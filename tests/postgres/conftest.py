"""One server, set up as docs/database.md says: churn's user has no privilege beyond those."""

import re
from itertools import count

import pytest

from support.builds import PROJECT
from support.postgres import PASSWORD, running_server

NUMBERS = count(1)


@pytest.fixture(scope="session")
def server():
    page = (PROJECT / "docs" / "database.md").read_text(encoding="utf-8")
    set_up = re.search(r"```sql\n(.*?)```", page, re.DOTALL)[1]
    with running_server() as server:
        server.run("create schema sales; create table sales.orders (); create role analysts")
        server.run(set_up.replace("'...'", f"'{PASSWORD}'"))
        server.run(f"alter role analysts login password '{PASSWORD}'")
        yield server


@pytest.fixture(autouse=True)
def as_churn(server, monkeypatch):
    monkeypatch.setenv("CHURN_DATABASE_URL", server.url("churn"))


@pytest.fixture
def schema(server):
    """The name of an empty schema in which churn may create tables."""
    name = f"schema_{next(NUMBERS)}"
    server.run(f"create schema {name}; grant usage, create on schema {name} to churn")
    return name
