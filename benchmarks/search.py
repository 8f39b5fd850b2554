"""Builds public data sets with the full search, and prints its speed and what it gains."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import public_data
from builds import Build, build, measure, print_table

FULL = {"churn_search": "full"}


def against_fast(name: str, full: Build, fast: Build) -> dict[str, Any]:
    summary, champion = full.row("from churn_search_summary"), full.tested()
    first = full.row("from churn_search_rankings where method = 'shap' and importance_rank = 1")
    return {
        "data": name,
        "champion": champion["model_name"],
        "AUC": champion["roc_auc"],
        "gain over fast": champion["roc_auc"] - fast.tested()["roc_auc"],
        "tuned, all features": full.tested("model_name = 'tuned_full'")["roc_auc"],
        "tuned, reduced": full.tested("model_name = 'tuned_reduced'")["roc_auc"],
        "kept": f"{summary['kept_features']} of {summary['all_features']}",
        "first by SHAP": first["feature"],
        "folds": summary["fold_kind"],
        "seconds": round(full.cost.seconds),
    }


def against_peer(script: Path, workbook: str, full: Build) -> dict[str, Any]:
    peer = measure([sys.executable, str(script.resolve()), workbook])
    return {
        "dbt build, seconds": round(full.cost.seconds),
        f"{script.name}, seconds": round(peer.seconds),
        "times faster": peer.seconds / full.cost.seconds,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("--peer", type=Path, help="a script to time on the Telco workbook")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="the data sets to build")
    arguments = parser.parse_args()
    data = arguments.data.resolve()

    every = {
        "telco": public_data.telco_workbook(data),
        "telco_with_leaks": public_data.telco_with_leaks(data),
        "s_mobile": public_data.s_mobile(data),
        **public_data.real_logs(data),
    }
    names = arguments.only or list(every)
    if set(names) - set(every) or (arguments.peer and "telco" not in names):
        parser.error(f"--only takes some of {', '.join(every)}, and --peer needs telco among them")

    with tempfile.TemporaryDirectory() as scratch:
        full = {name: build(Path(scratch, name, "full"), every[name] | FULL) for name in names}
        fast = {name: build(Path(scratch, name, "fast"), every[name]) for name in names}
        print_table([against_fast(name, full[name], fast[name]) for name in names])
        if arguments.peer:
            workbook = every["telco"]["churn_table"]
            print_table([against_peer(arguments.peer, workbook, full["telco"])])


if __name__ == "__main__":
    main()
