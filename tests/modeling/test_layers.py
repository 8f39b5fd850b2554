"""The library's parts depend on each other one way only."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import churn_ml

LIBRARY = Path(churn_ml.__file__).parent


def imported_by(path):
    """Late imports, and those for type checking, count too."""
    package = ".".join(path.parent.relative_to(LIBRARY.parent).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def needs():
    """For each part of the library, the other parts and the outside packages that it imports."""
    found = defaultdict(set)
    for path in LIBRARY.rglob("*.py"):
        part = path.relative_to(LIBRARY).parts[0].removesuffix(".py")
        found[part] |= {name.removeprefix("churn_ml.").split(".")[0] for name in imported_by(path)}
        found[part].discard(part)
    return dict(found)


def test_no_parts_import_each_other_in_a_cycle(needs):
    assert "report" in needs["publishing"]
    TopologicalSorter(needs).prepare()


@pytest.mark.parametrize("part", ["modeling", "search", "explaining"])
def test_fitting_knows_nothing_of_dbt_or_the_engine(needs, part):
    def reached(name):
        return {name}.union(*map(reached, needs.get(name, [])))

    assert "pandas" in reached(part)
    assert not [
        one for one in reached(part) if one.startswith(("dbt", "duckdb", "pyspark", "steps"))
    ]
