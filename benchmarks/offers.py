"""How well offers are aimed: in a simulated world, by the library, and on real trials, by dbt."""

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


def qini_of_build(peer: SimpleNamespace, trial: pd.DataFrame, seed: int) -> float:
    """Half of the trial is learned from. The rest is scored without its arm or its outcome."""
    is_known = peer.is_training(len(trial), seed)
    table = trial.assign(
        customer_id=range(len(trial)),
        arm=trial["arm"].where(is_known),
        churned=trial["churned"].astype("Int8").where(is_known),
    )
    with tempfile.TemporaryDirectory() as scratch:
        table.to_parquet(path := Path(scratch, "trial.parquet"))
        built = build(Path(scratch), {"churn_table": str(path)})
        with duckdb.connect(built.folder / "output" / "marts.duckdb", read_only=True) as marts:
            scores = marts.sql("from churn_uplift order by customer_id::int").df()
    unseen = trial[~is_known]
    outcomes = (unseen["arm"] != "control").to_numpy(), 1 - unseen["churned"].to_numpy()
    return float(peer.qini(scores["churn_reduction"].to_numpy(), *outcomes))


def try_trials(peer: SimpleNamespace, folder: Path, seeds: range) -> None:
    rows: list[dict[str, Any]] = []
    for path in sorted(folder.glob("*.parquet")):
        figures = [qini_of_build(peer, pd.read_parquet(path), seed) for seed in seeds]
        rows.append({"trial": path.stem, "Qini": np.mean(figures), "by split": np.round(figures, 2)})
    print_table(rows)
    print(f"Mean Qini: {np.mean([row['Qini'] for row in rows]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="offer_world.py or, with --trials, uplift.py")
    parser.add_argument("--trials", type=Path, help="the folder of trials")
    parser.add_argument("--seeds", type=int, help="40 worlds, or 10 splits")
    arguments = parser.parse_args()
    peer = SimpleNamespace(**runpy.run_path(str(arguments.peer)))
    if arguments.trials:
        try_trials(peer, arguments.trials, range(arguments.seeds or 10))
    else:
        simulate(peer, range(arguments.seeds or 40))


if __name__ == "__main__":
    main()
