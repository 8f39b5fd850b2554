"""Puts the sections together as one file, with nothing to fetch."""

import hashlib
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

from duckdb import DuckDBPyConnection
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from churn_ml.report import packing, summary, wording
from churn_ml.report.charts import house_style
from churn_ml.report.marts import SHORTLIST, Marts
from churn_ml.report.sections import (
    accuracy,
    campaign,
    drivers,
    finance,
    method,
    money,
    offers,
    search,
    shortlist,
    stability,
)

# In the page's order. Each returns None where the marts hold nothing for it.
SECTIONS = [
    shortlist.section,
    money.section,
    offers.section,
    campaign.section,
    finance.section,
    accuracy.section,
    stability.section,
    drivers.section,
    search.section,
    method.section,
]
SCRIPTS = ["page.js", "tips.js", "search.js", "calculator.js"]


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
    script = "".join(
        files("churn_ml.report").joinpath("scripts", name).read_text("utf-8") for name in SCRIPTS
    )
    page = templates.get_template("report.html").render(
        run=marts.run,
        is_set_aside=marts.is_set_aside,
        title=summary.title(marts),
        definition=summary.definition(marts),
        answers=summary.answers(marts),
        sections=sections,
        wording=wording,
        packed=packing.packed,
        script=Markup(script),
        # The page's policy lets no other script run.
        script_digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.write_text(page, encoding="utf-8", newline="\n")
