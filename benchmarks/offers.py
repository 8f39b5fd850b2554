"""How well offers are aimed: in a simulated world, on real trials, and from one list to the next."""

import argparse
import runpy
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import duckdb
import numpy as np
import pandas as pd
from builds import build, print_table

from churn_ml.modeling.effects.model import fit_effect
from churn_ml.modeling.effects.trial import CHANCE, IS_CONTACT, RISK
from churn_ml.modeling.rows import Floats
from churn_ml.modeling.training import choose

FEATURES = [f"x{number}" for number in range(12)]
ASSUMED_RATE = 0.3
FIRST_DAY = pd.Timestamp("2023-06-01")
# Listings, and the share of them that are controls.
SIZES = [(3_000, 0.1), (3_000, 0.3), (10_000, 0.3), (30_000, 0.1)]


def framed(customers: Floats) -> pd.DataFrame:
    keys = [f"{number:06x}" for number in range(len(customers))]
    return pd.DataFrame(customers, columns=FEATURES).assign(customer_id=keys, sort_key=keys)


def one_world(world: SimpleNamespace, seed: int) -> Iterator[dict[str, Any]]:
    rng = np.random.default_rng(seed)
    customers, churned = world.past(rng)
    past = framed(customers).assign(churned=churned)
    choice = choose(past[:24_000], past[24_000:], FEATURES)
    risk_model = choice.model(choice.champion, [choice.recipes[choice.champion]], past[:24_000])

    def scored(count: int) -> pd.DataFrame:
        rows = framed(world.customers(rng, count))
        return rows.assign(**{RISK: risk_model.probabilities(rows)["churn_probability"]})

    riskiest, today = scored(150_000).nlargest(30_000, RISK), scored(10_000)
    for scenario, (listings, control_share) in product(["mixed", "constant", "weak"], SIZES):
        listed = riskiest.sample(listings, random_state=rng)
        contacted, churned = world.trial(rng, scenario, listed[FEATURES].to_numpy(), control_share)
        trial = listed.assign(churned=churned, **{IS_CONTACT: contacted, CHANCE: 1 - control_share})
        model = fit_effect(trial, FEATURES)
        assert model
        learned, by_risk = (
            100 * world.share_of_oracle(scenario, today[FEATURES].to_numpy(), score.to_numpy())
            for score in (model.predictions(today, ASSUMED_RATE)["churn_reduction"], today[RISK])
        )
        yield {
            "world": scenario,
            "listings": listings,
            "controls": control_share,
            "learned": learned,
            "by risk": by_risk,
            "gain": learned - by_risk,
            "personal": model.stage == "personal",
        }


def simulate(world: SimpleNamespace, seeds: range) -> None:
    runs = pd.DataFrame([run for seed in seeds for run in one_world(world, seed)])
    groups = runs.groupby(["world", "listings", "controls"], sort=False)
    summary = groups.mean().assign(**{"least gain": groups["gain"].min()})
    print_table(summary.reset_index().to_dict("records"))  # type: ignore[arg-type]


def qini_of_build(peer: SimpleNamespace, trial: pd.DataFrame, seed: int, scratch: Path) -> float:
    """Half of the trial is learned from. The rest is scored without its arm or its outcome."""
    is_known = peer.is_training(len(trial), seed)
    table = trial.assign(
        customer_id=range(len(trial)),
        arm=trial["arm"].where(is_known),
        churned=trial["churned"].astype("Int8").where(is_known),
    )
    table.to_parquet(path := scratch / "trial.parquet")
    build(scratch, {"churn_table": str(path)}, "--select", "+churn_uplift")
    with duckdb.connect(scratch / "warehouse.duckdb", read_only=True) as warehouse:
        scores = warehouse.sql("from churn_uplift order by customer_id::int").df()
    unseen = trial[~is_known]
    outcomes = (unseen["arm"] != "control").to_numpy(), 1 - unseen["churned"].to_numpy()
    return float(peer.qini(scores["churn_reduction"].to_numpy(), *outcomes))


def try_trials(peer: SimpleNamespace, folder: Path, seeds: range, scratch: Path) -> None:
    rows: list[dict[str, Any]] = []
    for path in sorted(folder.glob("*.parquet")):
        figures = [qini_of_build(peer, pd.read_parquet(path), seed, scratch) for seed in seeds]
        rows.append({"trial": path.stem, "Qini": np.mean(figures), "by split": np.round(figures, 2)})
        print(f"{path.stem}: {rows[-1]['Qini']:.2f}", flush=True)
    print_table(rows)
    print(f"Mean Qini: {np.mean([row['Qini'] for row in rows]):.2f}")


def visits(ids: pd.Index, start: Floats, end: Floats, rng: np.random.Generator) -> pd.DataFrame:
    """About one a week for each customer, between days that are counted from `FIRST_DAY`."""
    owners = np.repeat(np.arange(len(ids)), 1 + rng.poisson((end - start) / 7))
    days = pd.to_timedelta(rng.uniform(start[owners], end[owners]).astype(int), unit="D")
    return pd.DataFrame({"customer_id": ids[owners], "event_at": FIRST_DAY + days, "amount": 20.0})


def close_the_loop(scratch: Path) -> None:
    """Records a list, saves 60% of its churners on one plan, and makes the next list."""
    rng, listed_day, last_day = np.random.default_rng(0), 180, 215
    plans = pd.Series(rng.choice(["first", "second"], 60_000), name="plan")
    start = rng.uniform(-100, last_day, len(plans)).clip(0)
    end = np.minimum(start + rng.exponential(150, len(plans)), last_day)
    events = visits(plans.index, start, end, rng)
    plans.rename_axis("customer_id").reset_index().to_parquet(scratch / "customers.parquet")

    def list_on(day: int) -> pd.DataFrame:
        events.to_parquet(scratch / "events.parquet")
        settings = {
            "churn_events": str(scratch / "events.parquet"),
            "churn_customers": str(scratch / "customers.parquet"),
            "churn_static_attributes": ["plan"],
            "churn_as_of": (FIRST_DAY + pd.Timedelta(days=day)).date(),
            "churn_record": True,
            "churn_record_dir": str(scratch / "record"),
            "churn_capacity": 4000,
            "churn_control_share": 0.3,
            "churn_margin": 0.5,
            "churn_save_rate": ASSUMED_RATE,
            "churn_contact_cost": 1,
        }
        stage = build(scratch, settings).row("from churn_run")["offer_stage"]
        contacts = pd.read_csv(scratch / "output" / "shortlist.csv", index_col="customer_id")
        share = (plans[contacts.index] == "first").mean()
        print(f"{len(contacts):,} contacts at the {stage} stage, {share:.1%} on the first plan")
        return contacts

    contacts = list_on(listed_day).index
    since = (events["event_at"] - FIRST_DAY).dt.days - listed_day
    leaving = contacts.difference(pd.Index(events.loc[since.between(0, 29), "customer_id"]))
    saved = leaving[(plans[leaving] == "first") & (rng.random(len(leaving)) < 0.6)]
    span = np.full(len(saved), listed_day), np.full(len(saved), listed_day + 30)
    events = pd.concat([events, visits(saved, *span, rng)])
    list_on(last_day)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["world", "trials", "loop"])
    parser.add_argument("shared", type=Path, nargs="?", help="the folder with peers/ and data/")
    arguments = parser.parse_args()

    def peer(name: str) -> SimpleNamespace:
        return SimpleNamespace(**runpy.run_path(str(arguments.shared / "peers" / name)))

    with tempfile.TemporaryDirectory() as scratch:
        if arguments.measure == "loop":
            close_the_loop(Path(scratch))
        elif not arguments.shared:
            parser.error(f"{arguments.measure} needs the folder with peers/ and data/")
        elif arguments.measure == "world":
            simulate(peer("offer_world.py"), range(40))
        else:
            trials = arguments.shared / "data" / "trials"
            try_trials(peer("uplift.py"), trials, range(10), Path(scratch))


if __name__ == "__main__":
    main()
