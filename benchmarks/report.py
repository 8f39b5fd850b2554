"""What drawing the report and the image adds to a build, imports included.

python benchmarks/report.py output/marts.duckdb
"""

import importlib
import sys
import tempfile
import time
from pathlib import Path

import duckdb

# A build has loaded these by the time that it publishes.
LOADED = ["jinja2", "pandas", "pyarrow"]


def main(database: str) -> None:
    for name in LOADED:
        importlib.import_module(name)
    with duckdb.connect(database, read_only=True) as marts, tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "report.html"
        cpu, wall = time.process_time(), time.perf_counter()
        from churn_ml.report import write_evaluation, write_report

        write_report(marts, page)
        write_evaluation(marts, page.with_name("evaluation.png"))
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        print(f"{cpu:.2f} s of CPU, {wall:.2f} s in all, {page.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
