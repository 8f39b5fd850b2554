import shutil
from itertools import count

import duckdb
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from churn_ml.report import write_evaluation, write_report
from support.builds import dbt
from support.logs import AS_OF, event_log, saved


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        # No name resolves, so Chromium's own background calls stay on the machine too.
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture(scope="session")
def empty_build(shared_build):
    """An offer so dear that nobody qualifies. It has a backtest and an experiment too."""

    def make(folder):
        experiment = pd.DataFrame(
            {
                "arm": ["control"] * 400 + ["<b>call</b>"] * 400,
                "retained": [1] * 200 + [0] * 200 + [1] * 300 + [0] * 100,
            }
        )
        settings = {
            "churn_events": saved(event_log(), folder / "events.parquet"),
            "churn_as_of": AS_OF,
            "churn_customer_value": 50,
            "churn_save_rate": 0.2,
            "churn_offer_cost": 500,
            "churn_backtest_snapshots": 2,
            "churn_experiment": saved(experiment, folder / "experiment.csv"),
        }
        return dbt(folder, settings)

    return shared_build("empty_shortlist", make).check()


@pytest.fixture
def redrawn(tmp_path):
    """redrawn(build, sql) draws the report from a copy of the build's marts, altered by `sql`."""
    numbers = count()

    def redraw(build, sql, with_image=False):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        with duckdb.connect(shutil.copy(build.output / "marts.duckdb", folder)) as marts:
            marts.execute(sql).fetchall()
            write_report(marts, folder / "report.html")
            if with_image:
                write_evaluation(marts, folder / "evaluation.png")
        return folder / "report.html"

    return redraw
