"""Builds each public data set with default model settings, and prints how well it does."""

import argparse
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

import public_data
from builds import Build, build, print_table


def ranking_quality(name: str, built: Build) -> dict[str, Any]:
    champion = built.tested()
    return {
        "data": name,
        "test rows": champion["customers"],
        "champion": champion["model_name"],
        "AUC": champion["roc_auc"],
        "logistic": built.tested("model_name = 'logistic'")["roc_auc"],
        "one column": built.tested("model_name = 'one_column'")["roc_auc"],
        "lift": champion["top_decile_lift"],
        "ceiling": champion["top_decile_lift_ceiling"],
        "seconds": round(built.cost.seconds),
    }


def spend_reached(name: str, built: Build) -> dict[str, Any]:
    shares = built.row(
        "pivot (select ranking, churner_spend_share from churn_ranking_comparison)"
        " on ranking using max(churner_spend_share)"
    )
    return (
        {"churners' spend reached": name}
        | shares
        | built.row('select unaided_return_share as "came back unaided" from churn_run')
    )


def calibration(name: str, built: Build) -> dict[str, Any]:
    overall = built.tested(split="representative")
    top = built.row(
        "from churn_deciles where is_champion and split = 'representative' and decile = 1"
    )
    first = built.row(
        "from churn_feature_importance where method = 'permutation' and importance_rank = 1"
    )
    return {
        "representative rows": name,
        "mean probability": overall["mean_probability"],
        "top-decile recall": overall["top_decile_recall"],
        "top decile predicted": top["mean_probability"],
        "top decile observed": top["churn_rate"],
        "first by permutation": first["feature"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    data = parser.parse_args().data.resolve()

    logs = public_data.real_logs(data)
    others = {
        "demo": {},
        "app_activity": public_data.app_activity(data),
        "s_mobile": public_data.s_mobile(data),
        "telco workbook": public_data.telco_workbook(data),
        "telco workbook, leaks allowed": public_data.telco_with_leaks(data),
        "telco CSV": public_data.telco_csv(data),
    }
    with tempfile.TemporaryDirectory() as scratch:
        builds = {
            name: build(Path(scratch, str(number)), settings)
            for number, (name, settings) in enumerate((logs | others).items())
        }
        print_table([ranking_quality(name, built) for name, built in builds.items()])
        mean_auc = mean(builds[name].tested()["roc_auc"] for name in logs)
        print(f"Mean AUC on the three real logs: {mean_auc:.4f}\n")
        print_table([spend_reached(name, builds[name]) for name in logs])
        print_table([calibration("s_mobile", builds["s_mobile"])])


if __name__ == "__main__":
    main()
