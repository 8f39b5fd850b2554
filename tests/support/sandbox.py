"""Runs a build's own compiled SQL on other rows, in memory, many times faster than dbt would."""

import re
from functools import cache

import duckdb
import pandas as pd

RELATION = re.compile(r'"warehouse"\."main"\."(\w+)"')


class Sandbox:
    """`tables` stand in for the models of those names, and those in `kept` stay as they were built.

    Other SQL models run when first read.
    """

    def __init__(self, build, *kept, **tables):
        compiled = _compiled_models(build.folder)
        self.compiled = {name: query for name, query in compiled.items() if name not in kept}
        self.ready = set(tables)
        self.connection = duckdb.connect(config={"threads": 1})
        self.connection.execute(
            f"attach '{build.folder / 'warehouse.duckdb'}' as built (read_only);"
            "attach ':memory:' as warehouse; use warehouse"
        )
        for name, given in tables.items():
            self.connection.execute(f"create table {name} as from built.{name} limit 0")
            if len(given):
                self.connection.register("given", pd.DataFrame(given))
                self.connection.execute(f"insert into {name} by name from given")

    def read(self, name, where="true"):
        return self.relation(name).filter(where).df()

    def relation(self, name):
        self._make(name)
        return self.connection.table(name)

    def _make(self, name):
        if name not in self.ready:
            query = self.compiled.get(name, f"from built.{name}")
            for parent in RELATION.findall(query):
                self._make(parent)
            self.connection.execute(f"create table {name} as {query}")
            self.ready.add(name)


@cache
def _compiled_models(folder):
    return {
        path.stem: path.read_text() for path in folder.glob("target/compiled/*/models/**/*.sql")
    }


def snapshot_on(day):
    """A calendar of one test snapshot, with windows of 30 days."""
    dates = {"snapshot_date": day, "cutoff_date": day, "active_days": 30}
    return [dates | {"split": "test", "horizon_days": 30, "is_label_final": True}]
