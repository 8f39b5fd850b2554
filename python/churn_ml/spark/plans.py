"""Finds what a query reads, with Spark's own parser."""

import re

from pyspark.sql import SparkSession

HARMLESS_FUNCTIONS = {"range", "explode", "posexplode", "inline", "stack"}


def names_read(session: SparkSession, query: str) -> list[str]:
    """The tables and table functions that it names, with any schema, other than its own CTEs."""
    plan = session._jsparkSession.sessionState().sqlParser().parsePlan(query).treeString()

    def named_by(node: str) -> list[str]:
        return re.findall(rf"^[ :+-]*'?{node} \[(.*?)\]", plan.lower(), re.MULTILINE)

    own = {name for names in named_by("cte") for name in names.split(", ")}
    found = set(named_by("unresolvedrelation")) - own
    found |= set(named_by("unresolvedtablevaluedfunction")) - HARMLESS_FUNCTIONS
    if "PlanWithUnresolvedIdentifier" in plan:
        found.add("a table whose name is computed")
    return sorted(name.replace(", ", ".") for name in found)
