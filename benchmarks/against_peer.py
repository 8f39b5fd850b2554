"""Times a whole `dbt build` beside a peer's script, on the same logs and in turn."""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from builds import build, measure, print_table


def compare(script: Path | None, log: Path, as_of: str, more: dict[str, Any]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        built = build(Path(scratch), {"churn_events": str(log), "churn_as_of": as_of} | more)
        row = {
            "events": built.row("from churn_run")["rows_read"],
            "seconds": built.cost.seconds,
            "GB": built.cost.gigabytes,
            "AUC": built.tested()["roc_auc"],
        }
        if script:
            peer = measure([sys.executable, str(script.resolve()), str(log), as_of, "30", "30"])
            row |= {
                "peer seconds": peer.seconds,
                "peer GB": peer.gigabytes,
                "peer AUC": float(re.findall(r"roc_auc (\S+)", peer.log)[-1]),
                "times faster": peer.seconds / built.cost.seconds,
            }
        return row | {"slowest nodes": built.slowest_nodes(6)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path, nargs="+", help="Parquet event logs")
    parser.add_argument("--as-of", required=True)
    parser.add_argument(
        "--peer", type=Path, help="takes LOG AS_OF ACTIVE_DAYS HORIZON_DAYS; prints `roc_auc X`"
    )
    parser.add_argument("--vars", type=json.loads, default={}, help="more settings, as JSON")
    given = parser.parse_args()
    print_table([compare(given.peer, log.resolve(), given.as_of, given.vars) for log in given.logs])


if __name__ == "__main__":
    main()
