"""`shop` is a user's project. It installs churn from a git URL, and runs outside this checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from churn_ml.errors import ChurnError
from churn_ml.steps.environment import load_libraries
from support.builds import PROJECT
from support.logs import event_log, saved

BIN = Path(sys.executable).parent
HONEST_JOIN = "and events.event_at < population.snapshot_date"


def run(*command, folder, **environment):
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def succeed(*command, **options):
    finished = run(*command, **options)
    assert finished.returncode == 0, finished.stdout
    return finished.stdout


def till_lines():
    """A log as a till writes it: float ids, anonymous sales and cancellations."""
    events = event_log(until="2024-06-01")
    is_return = events.index % 25 == 0
    return pd.DataFrame(
        {
            "InvoiceNo": [f"{'C' * int(one)}{number}" for number, one in enumerate(is_return)],
            "Quantity": 2.0 - 3 * is_return,
            "InvoiceDate": events["event_at"],
            "UnitPrice": events["amount"],
            "CustomerID": events["customer_id"].str[1:].astype(float).mask(events.index % 9 == 0),
        }
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The shop project after `dbt deps` and `pip install`, and the environment to run it in."""
    root = tmp_path_factory.mktemp("package")
    origin, shop, site = root / "origin", root / "shop", root / "site"
    listed = succeed(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", folder=PROJECT
    )
    for name in listed.splitlines():
        if (PROJECT / name).is_file():
            (origin / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, origin / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in [["init"], ["add", "."], ["commit", "-m", "churn"], ["tag", "v0"]]:
        succeed(*git, *arguments, folder=origin)

    shutil.copytree(Path(__file__).with_name("shop"), shop)
    environment = {
        "CHURN_GIT_URL": origin.as_uri(),
        "SHOP_LINES": saved(till_lines(), root / "lines.parquet"),
        "PYTHONPATH": site,
        "DO_NOT_TRACK": 1,
    }
    succeed(BIN / "dbt", "deps", folder=shop, **environment)
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    succeed(BIN / "pip", "install", *offline, "--target", site, "./dbt_packages/churn", folder=shop)
    # Each test then parses only what it changes.
    succeed(BIN / "dbt", "parse", "--warn-error", folder=shop, **environment)
    return shop, environment


@pytest.fixture
def shop(installed, tmp_path):
    original, environment = installed
    folder = shutil.copytree(original, tmp_path / "shop")

    def build(*arguments, **changes):
        command = [BIN / "dbt", "build", "--warn-error", *arguments]
        return run(*command, folder=folder, **(environment | changes))

    build.folder = folder
    return build


def test_the_whole_job_runs_on_the_users_model_with_their_feature(shop):
    finished = shop()

    assert finished.returncode == 0, finished.stdout
    with duckdb.connect(shop.folder / "output" / "marts.duckdb", read_only=True) as marts:
        assert marts.sql("from churn_feature_importance where feature = 'weekend_share'").fetchall()
    ids = pd.read_csv(shop.folder / "output" / "shortlist.csv", dtype=str)["customer_id"]
    assert len(ids) > 10
    assert ids.str.isdigit().all()


def test_a_custom_feature_that_looks_ahead_and_reads_the_users_table_fails_on_both(shop):
    macro = shop.folder / "macros" / "churn_custom_features.sql"
    leaky = f"{HONEST_JOIN} + 7 and exists (from {{{{ ref('shop', 'stg_invoices') }}}})"
    macro.write_text(macro.read_text().replace(HONEST_JOIN, leaky))
    finished = shop()

    assert finished.returncode
    assert "The feature weekend_share leaks the future" in finished.stdout
    assert "reads stg_invoices directly" in finished.stdout
    assert not (shop.folder / "output").exists()


@pytest.mark.parametrize(
    ("library", "message"),
    [("raise ImportError", "is not installed"), ("__version__ = '0.0.1'", "0.0.1 is installed")],
)
def test_a_missing_or_mismatched_library_gives_the_install_command(shop, library, message):
    (shop.folder / "churn_ml.py").write_text(library)
    finished = shop(PYTHONPATH=shop.folder)

    assert finished.returncode
    assert f"churn_ml {message}" in finished.stdout
    assert "pip install ./dbt_packages/churn" in finished.stdout
    assert "Traceback" not in finished.stdout


def test_so_does_a_library_that_churn_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "churn_ml.report", None)

    with pytest.raises(ChurnError, match=r"does not load .* pip install"):
        load_libraries()
