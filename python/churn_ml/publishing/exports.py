"""The files for those who do not query a database."""

import json
from pathlib import Path

from duckdb import DuckDBPyConnection

from churn_ml.queries import rows
from churn_ml.reading.sql import identifier

PREVIEW = "shortlist_preview.csv"
METRICS = "metrics.json"
# The list's other fractions are probabilities.
MONEY_ENDINGS = ("_value", "_profit", "_cost", "_revenue")
# A spreadsheet runs a cell that starts with one of =+-@, and an apostrophe before it keeps it text.
# Opened with another separator, the file gets new cells: after a semicolon, a tab and so on.
FORMULA_STARTS = [r'(^|[;|\t\r\n])([\s"]*)([=+\-@])', r'([ ,:])("*)(=)']
# A phone number or a negative number calls nothing, and the CRM must find it as it is.
SIGNED_NUMBER = r"[+\-][0-9][0-9 ()./\-]*( ext\.? [0-9]+)?"


def write_shortlist(marts: DuckDBPyConnection, path: Path) -> None:
    """The contact arm only: a control who reached the CRM would be contacted."""
    contacts = marts.sql("from churn_shortlist where arm = 'contact' order by priority")
    columns = [
        f"{_as_written(name, str(column_type))} as {identifier(name)}"
        for name, column_type in zip(contacts.columns, contacts.types, strict=True)
    ]
    contacts.select(", ".join(columns)).write_csv(str(path), header=True)


def _as_written(name: str, column_type: str) -> str:
    column = identifier(name)
    if column_type == "DOUBLE":
        is_money = name.endswith(MONEY_ENDINGS)
        return f"printf('%.{2 if is_money else 3}f', {column})"
    return _kept_as_text(column) if column_type == "VARCHAR" else column


def _kept_as_text(column: str) -> str:
    marked = column
    for pattern in FORMULA_STARTS:
        marked = rf"regexp_replace({marked}, '{pattern}', '\1\2''\3', 'g')"
    return f"if(regexp_full_match({column}, '{SIGNED_NUMBER}'), {column}, {marked})"


def write_metrics(marts: DuckDBPyConnection, path: Path) -> None:
    (run,) = rows(marts, "from churn_run")
    document = {
        "run": run | {"settings": json.loads(run["settings"])},
        "metrics": rows(marts, "from churn_metrics"),
        "campaign_results": rows(marts, "from churn_campaign_results"),
        "offers": rows(marts, "from churn_offers"),
        "drift": rows(marts, "from churn_drift"),
        "checks": rows(marts, "from churn_checks"),
    }
    path.write_text(json.dumps(document, indent=2, default=str) + "\n", encoding="utf-8")
