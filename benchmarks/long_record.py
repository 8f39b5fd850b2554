"""Times a build with two years of weekly lists on record, beside one with no record."""

import argparse
import tempfile
from datetime import date, timedelta
from pathlib import Path

import duckdb
from builds import build, print_table

from churn_ml.record import Entry, FolderRecord

WEEKS = 104

# Everyone active in the last 30 days is scored, and may be listed every fifth week.
SCORES = """
    with active as (
        select customer_id::varchar as customer_id, $day - max(event_at)::date as silent_days
        from read_parquet($log)
        where event_at >= $day - 30 and event_at < $day
        group by all
    ),
    ranked as (
        select
            *,
            (silent_days + hash(customer_id, $day) % 1000 / 1000) / 40 as churn_probability,
            row_number() over (
                order by hash(customer_id) % 5 = $week % 5 desc, churn_probability desc
            ) as place,
            place <= $share * count(*) over () as is_listed
        from active
    )
    select
        customer_id, $day as snapshot_date, churn_probability, 500 as customer_value,
        false as is_value_vouched, 'simulated' as model_id,
        case when is_listed then if(hash($day, customer_id) % 10 = 0, 'control', 'contact') end
            as arm,
        case when is_listed then place end as priority,
        30 as horizon_days, 0 as late_days, 30 as cooldown_days, 0.1 as control_share,
        0 as offer_cost, 1 as contact_cost
    from ranked
"""


def write_record(log: Path, as_of: date, share: float, folder: Path) -> int:
    record, follows, scores = FolderRecord(folder), None, 0
    for week in range(WEEKS, 0, -1):
        day = as_of - timedelta(weeks=week)
        given = {"log": str(log), "day": day, "week": week, "share": share}
        with duckdb.connect() as connection:
            rows = connection.sql(SCORES, params=given).to_arrow_table()
        if len(rows):
            record.commit(Entry(day, rows.to_batches, f"week {week}", "{}"), follows)
            record.note_published()
            follows, scores = day, scores + len(rows)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="a Parquet event log of two years")
    parser.add_argument("--as-of", type=date.fromisoformat, required=True)
    parser.add_argument("--listed", type=float, default=0.1, help="the share listed each week")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scores = write_record(given.log, given.as_of, given.listed, Path(scratch, "long"))
        rows = []
        for name in ("none", "long"):
            settings = {
                "churn_events": str(given.log.resolve()),
                "churn_as_of": given.as_of,
                "churn_record_dir": str(Path(scratch, name)),
            }
            built = build(Path(scratch, "builds", name), settings)
            rows.append(
                {
                    "recorded scores": scores * (name == "long"),
                    "seconds": built.cost.seconds,
                    "CPU seconds": built.cost.cpu_seconds,
                    "slowest nodes": built.slowest_nodes(4),
                }
            )
        print_table(rows)


if __name__ == "__main__":
    main()
