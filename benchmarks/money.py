"""Holds the revenue forecast, the value at stake and a campaign's interval against the truth."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import public_data
from builds import Build, build, print_table

VALUE_DAYS = {"complete_journey": 90, "cdnow": 180, "online_retail": 90}
DRAWS = 200


def forecast_quality(name: str, built: Build) -> dict[str, Any]:
    model, rule = (
        built.row(f"from churn_forecast_metrics where method = '{method}'")
        for method in ("model", "last period")
    )
    return {
        "data": name,
        "customers": model["customers"],
        "Gini": model["gini"],
        "rule's Gini": rule["gini"],
        "deviance explained": model["deviance_explained"],
        "forecast / actual": model["expected_revenue"] / model["actual_revenue"],
    } | built.row(
        "select claimed_gap, observed_gap, observed_gap_low, observed_gap_high "
        "from churn_value_check"
    )


def riskier_half(built: Build, value_days: int) -> pd.DataFrame:
    """Of the forecast's test, with what each customer spent before and after."""
    usual = ", ".join(
        f"coalesce(sum(daily_amount) filter (snapshot_date - first_date between 1 and {days}), 0)"
        f" * {value_days} / {days} as usual_revenue_{days}"
        for days in (30, 90, 365)
    )
    with duckdb.connect(built.folder / "warehouse.duckdb", read_only=True) as warehouse:
        rows: pd.DataFrame = warehouse.sql(f"""
            select
                customer_id as customer_key, not churned as retained, actual_revenue as revenue,
                {usual}
            from (
                from int_churn__held_out_revenue where split = 'test'
                qualify percent_rank() over (order by churn_probability * measured_gap) > 0.5
            ) join int_churn__revenue using (customer_id)
            group by all order by all
        """).df()
    return rows


def revenue_effects(built: Build, trial: pd.DataFrame) -> pd.DataFrame:
    """The build's own SQL, on another trial."""
    effects = next(built.folder.glob("target/compiled/**/int_churn__trial_effects.sql")).read_text()
    with duckdb.connect() as scratch:
        scratch.register("drawn", trial)
        scratch.execute(f"""
            attach '{built.folder / "warehouse.duckdb"}' as built (read_only);
            attach ':memory:' as warehouse; use warehouse;
            create table int_churn__trial as from built.int_churn__trial limit 0;
            insert into int_churn__trial by name from drawn
        """).fetchall()
        rows: pd.DataFrame = scratch.sql(f"from ({effects}) where measure = 'revenue'").df()
    return rows


def coverage(name: str, built: Build, control_share: float, lift: float) -> dict[str, Any]:
    """Draws arms many times, and scales the contacts' spend. Each draw is an offer of its own."""
    listed = riskier_half(built, VALUE_DAYS[name])
    draws = []
    for seed in range(DRAWS):
        is_control = np.random.default_rng(seed).random(len(listed)) < control_share
        draws.append(
            listed.assign(
                is_control=is_control,
                offer=pd.Series(f"draw {seed}", listed.index).mask(is_control),
                offer_chances=json.dumps({f"draw {seed}": 1 - control_share}),
                control_share=control_share,
                revenue=listed["revenue"] * (1 + lift * ~is_control),
            )
        )
    effects = pd.concat(
        revenue_effects(built, pd.concat(draws[first : first + 20]))
        for first in range(0, DRAWS, 20)
    )
    misses = (effects["effect"] - lift * listed["revenue"].mean()).abs()
    plain = [np.hypot(*draw.groupby("is_control")["revenue"].sem()) for draw in draws]
    return {
        "data": name,
        "controls": control_share,
        "planted lift": lift,
        "covered": float((misses <= 1.96 * effects["standard_error"]).mean()),
        "width / plain": float(effects["standard_error"].mean() / np.mean(plain)),
    }


def value_against_the_year(log: Path, folder: Path, active: int, horizon: int) -> dict[str, Any]:
    as_of = "2023-12-30"
    settings = {"churn_active_days": active, "churn_horizon_days": horizon, "churn_as_of": as_of}
    built = build(folder, settings | {"churn_events": str(log)})
    return {"A": active, "H": horizon} | built.row(f"""
        with listed as (
            select
                customer_value,
                least(churn_probability, 0.9) / (1 - least(churn_probability, 0.9)) as odds,
                coalesce(sum(amount), 0) as revenue,
                count(*) filter (event_at < snapshot_date + {horizon}) = 0 as churned
            from churn_shortlist as list left join '{log}' as log
                on list.customer_id = log.customer_id::text
                and event_at >= snapshot_date and event_at < snapshot_date + 365
            group by list.customer_id, customer_value, odds
        )
        select
            avg(customer_value) filter (churned) as claimed,
            weighted_avg(revenue, odds * (not churned)::int) - avg(revenue) filter (churned) as seen
        from listed
    """)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("--log", type=Path, help="a Parquet log that covers 2023 and 2024")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        builds = {
            name: build(Path(scratch, name), settings | {"churn_value_days": VALUE_DAYS[name]})
            for name, settings in public_data.real_logs(arguments.data.resolve()).items()
        }
        print_table([forecast_quality(name, built) for name, built in builds.items()])
        print_table(
            [
                coverage(name, built, control_share, lift)
                for name, built in builds.items()
                for control_share, lift in ((0.1, 0), (0.1, 0.15))
            ]
        )
        if arguments.log:
            print_table(
                [
                    value_against_the_year(arguments.log.resolve(), Path(scratch, str(h)), a, h)
                    for a, h in ((30, 30), (14, 7))
                ]
            )


if __name__ == "__main__":
    main()
