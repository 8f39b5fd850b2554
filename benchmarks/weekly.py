"""Measures the weekly loop: the record, an outside trial, the backtest and scoring alone."""

import argparse
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import public_data
from builds import build, print_table

WEEKS, KILLED_WEEK, HORIZON_DAYS = 8, 3, 30
CLOSEST_LISTINGS = """
    select min(gap_days) as days, count(gap_days) as listed_again from (
        select snapshot_date - lag(snapshot_date) over in_turn as gap_days
        from churn_contacts
        window in_turn as (partition by customer_id order by snapshot_date)
    )
"""


def record(data: Path, folder: Path) -> None:
    """Eight recorded builds. The horizon is short, so that cooldowns end among them."""
    settings = public_data.real_logs(data)["online_retail"]
    last_day = date.fromisoformat(settings["churn_as_of"])
    settings |= {
        "churn_horizon_days": HORIZON_DAYS,
        "churn_record": True,
        "churn_record_dir": str(folder / "record"),
    }
    kept: dict[str, bytes] = {}
    rows = []
    for week in range(WEEKS):
        settings["churn_as_of"] = last_day - timedelta(weeks=WEEKS - 1 - week)
        if week == KILLED_WEEK:
            build(folder, settings, kill_at="Explaining")
            build(folder, settings, kill_at="Recorded")
        built = build(folder, settings)

        files = {path.name: path.read_bytes() for path in (folder / "record").glob("*.parquet")}
        if len(files) != week + 1 or not kept.items() <= files.items():
            raise SystemExit(f"The record changed or lost a date in week {week + 1}.")
        kept = files
        closest = built.row(CLOSEST_LISTINGS)
        if closest["listed_again"] and closest["days"] < HORIZON_DAYS:
            raise SystemExit(f"A customer was listed twice within {closest['days']} days.")
        run = "as_of_date, record_status, customers_listed, customers_held_out"
        rows.append(built.row(f"select {run} from churn_run") | closest)
    print_table(rows)
    results = "weeks, customers, retention_gain, retention_gain_low, retention_gain_high, verdict"
    print_table([built.row(f"select {results} from churn_campaign_results where not is_control")])


def experiment(data: Path, folder: Path) -> None:
    built = build(folder, public_data.hillstrom(data))
    gains = "arm, customers, retention_gain, retention_gain_low, retention_gain_high"
    print_table(
        [
            built.row(f"select {gains} from churn_campaign_results where arm = '{arm}'")
            for arm in ("Mens E-Mail", "Womens E-Mail")
        ]
    )


def backtest(data: Path, folder: Path) -> None:
    settings = public_data.real_logs(data)["complete_journey"]
    rows = []
    for dates in (0, 6, 13, 26):
        built = build(folder / str(dates), settings | {"churn_backtest_snapshots": dates})
        cost = {"seconds": built.cost.seconds, "CPU seconds": built.cost.cpu_seconds}
        rows.append({"dates": dates} | cost)
    print_table(rows)
    spread = """
        select count(*) as dates, avg(roc_auc) as "mean AUC", min(roc_auc) as lowest,
            max(roc_auc) as highest, avg(roc_auc_gain) as "mean gain over the rule",
            count(*) filter (roc_auc_gain > 0) as "dates ahead"
        from churn_backtest
    """
    print_table([built.row(spread)])


def scoring(events: Path, folder: Path) -> None:
    """The median of three. A full build starts from nothing, and scoring follows it."""
    settings = {"churn_events": str(events)}
    full, scored = [], []
    for _ in range(3):
        shutil.rmtree(folder, ignore_errors=True)
        full.append(build(folder, settings).cost)
        scored.append(build(folder, settings, "--select", "tag:churn_scoring").cost)
    rows = []
    for measure in ("seconds", "cpu_seconds"):
        whole, part = (median(getattr(one, measure) for one in runs) for runs in (full, scored))
        rows.append(
            {"measure": measure, "full": whole, "scoring only": part, "share": part / whole}
        )
    print_table(rows)


def main() -> None:
    parts = {part.__name__: part for part in (record, experiment, backtest, scoring)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("data", type=Path, help="the folder of public data; for scoring, a log")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts[given.part](given.data.resolve(), Path(scratch, given.part))


if __name__ == "__main__":
    main()
