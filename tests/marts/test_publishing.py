"""Readers only ever see a whole run, and the same rows always give the same one."""

import csv
import json
import shutil
import time

import duckdb
import pandas as pd
import pytest

from churn_ml.publishing.exports import write_shortlist
from support import messy
from support.builds import dbt, start_dbt
from support.logs import AS_OF, event_log, saved


def published_bytes(folder):
    return {path.name: path.read_bytes() for path in folder.glob("output/[!.]*")}


def test_the_build_ends_with_its_result_and_where_to_find_it(demo_build):
    champion = demo_build.one(
        "from churn_metrics where is_champion and split = 'test' and segment = 'all'"
    )
    document = json.loads((demo_build.output / "metrics.json").read_text())

    assert f"test AUC {champion['roc_auc']:.3f}" in demo_build.log
    assert f"Outputs in {demo_build.output}" in demo_build.log
    assert champion["roc_auc"] in [row["roc_auc"] for row in document["metrics"]]
    assert {check["status"] for check in document["checks"]} == {"pass"}


def test_the_database_is_in_the_format_that_duckdb_1_reads(demo_build):
    tags = demo_build.one("select tags from duckdb_databases() where database_name = 'marts'")

    assert tags["tags"]["storage_version"].startswith("v1.0.0")


def test_ids_reach_the_csv_as_text(messy_build):
    listed = set(messy_build.marts("from churn_shortlist")["customer_id"])
    written = set(pd.read_csv(messy_build.output / "shortlist.csv", dtype=str)["customer_id"])

    assert set(messy.ODD_IDS) <= listed
    assert written == listed - {"=1+1"} | {"'=1+1"}


def test_a_held_database_other_row_order_threads_and_zone_change_nothing(events_build, tmp_path):
    shutil.copytree(events_build.output, tmp_path / "output")
    shuffled = event_log().sample(frac=1, random_state=1).iloc[:, ::-1]
    settings = {"churn_events": saved(shuffled, tmp_path / "events.csv"), "churn_as_of": AS_OF}

    with duckdb.connect(tmp_path / "output" / "marts.duckdb", read_only=True) as reader:
        build = dbt(
            tmp_path, settings, "build", "--threads", "1", TZ="Asia/Tokyo", LOKY_MAX_CPU_COUNT="1"
        ).check()
        (held_run,) = reader.sql("select built_at from churn_run").fetchall()[0]

    assert held_run == events_build.one("from churn_run")["built_at"]
    assert build.one("from churn_run")["built_at"] > held_run
    for mart in ["churn_scores", "churn_shortlist"]:
        pd.testing.assert_frame_equal(
            build.marts(f"from {mart}"), events_build.marts(f"from {mart}"), check_exact=True
        )


def test_a_build_killed_while_publishing_leaves_the_last_run(events_build, tmp_path):
    shutil.copytree(events_build.output, tmp_path / "output")
    events = saved(event_log(seed=5), tmp_path / "events.parquet")

    process = start_dbt(tmp_path, {"churn_events": events, "churn_as_of": AS_OF})
    while process.is_alive() and not (tmp_path / "output/.unpublished/new/marts.duckdb").exists():
        time.sleep(0.005)
    process.kill()
    process.join()

    assert (tmp_path / "output/.unpublished").exists()
    assert published_bytes(tmp_path) == published_bytes(events_build.folder)


def test_a_failed_gate_leaves_the_last_run(events_build, tmp_path):
    shutil.copytree(events_build.output, tmp_path / "output")
    settings = {
        "churn_events": str(events_build.folder / "events.parquet"),
        "churn_as_of": "2024-03-30",
        "churn_snapshots": {
            "train": "2024-02-15",
            "validation": "2024-03-01",
            "test": "2024-03-31",
        },
    }
    build = dbt(tmp_path, settings)

    assert {"split_overlap", "unfinished_labels"} <= build.failed_gates
    assert "the latest train date allowed is 2024-01-31" in build.log
    assert "Nobody can have a label at 2024-03-01" in build.log
    assert build.warehouse("from int_churn__labels where snapshot_date >= '2024-03-01'").empty
    assert published_bytes(tmp_path) == published_bytes(events_build.folder)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_a_phone_number_is_unchanged_and_a_formula_is_text_under_any_separator(separator, tmp_path):
    plain = ["+14155550123", "+44 (20) 7946-0958", "+49 30/3079 ext. 12", "-17", "a-b@example.com"]
    formulas = [
        "=1+1",
        "+1+SUM(A1)",
        "-2+3*A1",
        "@A1",
        " =A1",
        "x;=A1",
        "x\t+A1",
        "x|@A1",
        "x\n=A1",
    ]
    listed = pd.DataFrame({"customer_id": plain + formulas, "arm": "contact"})
    with duckdb.connect() as marts:
        marts.register("churn_shortlist", listed.reset_index(names="priority"))
        write_shortlist(marts, tmp_path / "list.csv")
    with (tmp_path / "list.csv").open(newline="") as file:
        cells = {cell for row in csv.reader(file, delimiter=separator) for cell in row}

    assert list(pd.read_csv(tmp_path / "list.csv")["customer_id"][: len(plain)]) == plain
    assert {cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))} <= set(plain)


def test_a_mistake_is_one_message(tmp_path):
    build = dbt(tmp_path, {"churn_events": "missing.csv"}, "run", "--select", "+base_churn__events")

    assert "missing.csv" in build.log
    assert not build.succeeded
    assert "Traceback" not in build.log
