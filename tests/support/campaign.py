"""One campaign, run week by week from a project that installs churn as a package."""

import shutil
import time
from dataclasses import replace
from types import SimpleNamespace

import pandas as pd

from support.builds import dbt, finished_build, package_user, start_dbt
from support.logs import event_log, saved

SCORING = ("build", "--select", "tag:churn_scoring")
SETTINGS = {
    "churn_horizon_days": 14,
    "churn_capacity": 40,
    "churn_control_share": 0.3,
    "churn_margin": 0.5,
    "churn_save_rate": 0.3,
    "churn_offer_cost": 2,
    "churn_contact_cost": 1,
}


def run_campaign(root):
    folder, project = root / "live", package_user(root / "shop")
    settings = SETTINGS | {"churn_events": saved(event_log(), root / "events.parquet")}
    steps = {"project": project, "settings": settings}

    def keep(name, build):
        shutil.copytree(folder, root / name, symlinks=True)
        steps[name] = replace(build, folder=root / name)
        return steps[name]

    def on(day, **more):
        return settings | {"churn_as_of": day, "churn_record": True} | more

    def run(name, variables, *command):
        return keep(name, dbt(folder, variables, *command, project=project))

    run("first", on("2024-01-01")).check()
    run("preview", on("2024-01-01", churn_record=False), *SCORING).check()

    process = start_dbt(folder, on("2024-01-08"), *SCORING, project=project)
    while process.is_alive() and not (folder / "record" / "2024-01-08.parquet").exists():
        time.sleep(0.01)
    process.kill()
    process.join()
    keep("killed", finished_build(folder, succeeded=False))

    listed = pd.read_parquet(folder / "record" / "2024-01-08.parquet").sort_values("priority")
    steps["barred"] = list(listed.query("arm == 'contact'")["customer_id"][:3])
    barred = saved(pd.DataFrame({"customer_id": steps["barred"]}), root / "barred.csv")
    run("repeat", on("2024-01-08", churn_do_not_contact=barred), *SCORING).check()
    run("refused", on("2024-01-04", churn_cooldown_days=13), "run", *SCORING[1:])

    shutil.rmtree(folder / "target")
    for path in folder.glob("warehouse.duckdb*"):
        path.unlink()
    run("fresh", on("2024-02-19"), "build", "--full-refresh").check()
    last = on("2024-02-26", churn_do_not_contact=barred, churn_backtest_snapshots=2)
    run("last", last).check()
    return SimpleNamespace(**steps)
