"""Spark is an extra. These run as if it were not installed."""

import subprocess
import sys

from support.builds import PROJECT


def python_without_spark(code, folder):
    blocked = f"import sys; sys.modules['pyspark'] = None; {code}"
    return subprocess.run(
        [sys.executable, "-c", blocked], cwd=folder, capture_output=True, text=True
    )


def test_dbt_still_lists_its_adapters(tmp_path):
    code = "import dbt.version; print(dict(dbt.version._get_dbt_plugins_info()))"

    assert "duckdb" in python_without_spark(code, tmp_path).stdout


def test_the_spark_target_names_the_extra(tmp_path):
    command = ["parse", "--target", "spark", "--log-path", str(tmp_path)]
    command += ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    finished = python_without_spark(f"from dbt.cli.main import cli; cli({command})", tmp_path)

    assert finished.returncode
    assert "needs the spark extra" in finished.stdout
    assert "Traceback" not in finished.stdout
