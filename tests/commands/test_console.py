"""What `make build` shows."""

import json
import os
import subprocess
import sys

import pytest

from support.builds import PROJECT
from support.logs import labelled_table, saved


def make_build(folder, settings):
    places = {"DBT_TARGET_PATH": folder / "target", "DBT_LOG_PATH": folder / "logs"}
    command = [sys.executable, "-m", "churn_ml.build", "--vars", json.dumps(settings)]
    return subprocess.run(
        [*command, "--project-dir", PROJECT, "--profiles-dir", PROJECT],
        cwd=folder,
        env=os.environ | places | {"CHURN_WAREHOUSE": folder / "warehouse.duckdb"},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("leaks", [False, True])
def test_it_shows_progress_and_ends_on_the_headline_or_the_refusal(tmp_path, leaks):
    table = labelled_table(400)
    table = table.assign(Closed=table["churned"]) if leaks else table
    shown = make_build(tmp_path, {"churn_table": saved(table, tmp_path / "table.csv")})
    lines = shown.stdout.splitlines()

    assert shown.returncode == leaks
    assert lines[-1].startswith("Error: " if leaks else "Shortlist: ")
    assert ("Closed" in lines[-1]) == leaks
    assert ("Training and testing" in shown.stdout) != leaks
    assert len(lines) < 30
    assert "START sql churn_light_table model" in (tmp_path / "logs" / "dbt.log").read_text()
