"""The files for those who do not query a database."""

import json
from pathlib import Path

from duckdb import DuckDBPyConnection

from churn_ml.queries import rows

PREVIEW = "shortlist_preview.csv"
METRICS = "metrics.json"
# A spreadsheet runs a cell that starts with one of =+-@, and an apostrophe before it keeps it text.
# Opened with another separator, the file gets new cells: after a semicolon, a tab and so on.
FORMULA_STARTS = [r'(^|[;|\t\r\n])([\s"]*)([=+\-@])', r'([ ,:])("*)(=)']
# A phone number or a negative number calls nothing, and the CRM must find it as it is.
SIGNED_NUMBER = r"[+\-][0-9][0-9 ().\-]*"


def write_shortlist(marts: DuckDBPyConnection, path: Path) -> None:
    """The contact arm only: a control who reached the CRM would be contacted."""
    contacts = marts.sql("from churn_shortlist where arm = 'contact' order by priority")
    columns = [
        f"{_kept_as_text(name)} as {name}" if column_type == "VARCHAR" else name
        for name, column_type in zip(contacts.columns, contacts.types, strict=True)
    ]
    contacts.select(", ".join(columns)).write_csv(str(path), header=True)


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
        "drift": rows(marts, "from churn_drift"),
        "checks": rows(marts, "from churn_checks"),
    }
    path.write_text(json.dumps(document, indent=2, default=str) + "\n", encoding="utf-8")
