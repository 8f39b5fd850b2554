"""Puts the sections together as one file, with no script and nothing to fetch."""

from pathlib import Path

from duckdb import DuckDBPyConnection
from jinja2 import Environment, PackageLoader, StrictUndefined

from churn_ml.report import summary, wording
from churn_ml.report.charts import house_style
from churn_ml.report.marts import SHORTLIST, Marts
from churn_ml.report.sections import (
    accuracy,
    campaign,
    drivers,
    method,
    money,
    search,
    shortlist,
    stability,
)

# In the page's order. Each returns None where the marts hold nothing for it.
SECTIONS = [
    shortlist.section,
    money.section,
    campaign.section,
    accuracy.section,
    stability.section,
    drivers.section,
    search.section,
    method.section,
]


def write_report(connection: DuckDBPyConnection, path: Path, list_file: str = SHORTLIST) -> None:
    marts = Marts(connection, list_file)
    with house_style():
        sections = [section for build in SECTIONS if (section := build(marts))]
    templates = Environment(
        loader=PackageLoader("churn_ml.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("report.html").render(
        run=marts.run,
        title=summary.title(marts),
        definition=summary.definition(marts),
        answers=summary.answers(marts),
        sections=sections,
        wording=wording,
    )
    path.write_text(page, encoding="utf-8")
