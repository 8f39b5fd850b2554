"""Four recorded weeks, each on a runner with an empty disk, under a reader who never stops."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import quote

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

from support.builds import dbt, finished_build, start_dbt
from support.logs import event_log
from support.postgres import PASSWORD

DAYS = ["2024-01-01", "2024-01-08", "2024-01-15", "2024-01-22"]
SCORING = ("build", "--select", "tag:churn_scoring")
COOLDOWN_DAYS = 14
SPELLINGS = [PASSWORD.encode(), quote(PASSWORD, safe="").encode()]
SETTINGS = {
    "churn_events": "database('sales.orders')",
    "churn_database_schema": "retention",
    "churn_record": True,
    "churn_horizon_days": COOLDOWN_DAYS,
    "churn_capacity": 40,
    "churn_control_share": 0.3,
}
# Within one run, all the dates are the same.
GLANCE = """
    select
        as_of_date::text,
        (select string_agg(distinct snapshot_date::text, ' ') from retention.churn_scores),
        (select string_agg(distinct snapshot_date::text, ' ') from retention.churn_shortlist),
        (select string_agg(distinct snapshot_date::text, ' ') from retention.churn_crm_list),
        (select max(snapshot_date)::text from retention.churn_contacts),
        (select max(snapshot_date)::text from retention.churn_record),
        customers_scored = (select count(*) from retention.churn_scores),
        customers_listed = (select count(*) from retention.churn_crm_list)
    from retention.churn_run
"""


def keep_reading(server, seen, stop):
    with server.connect("analysts") as connection, connection.cursor() as cursor:
        while not stop.wait(0.02):
            seen.append(cursor.execute(GLANCE).fetchall())
        seen.append(cursor.execute(GLANCE).fetchall())


def killed_while_publishing(server, folder, settings, **environment):
    """Killed once the old marts are deleted and the record's new rows are in."""
    waiting = "select 1 from pg_locks where not granted"
    with server.connect() as blocker, blocker.cursor() as cursor:
        cursor.executescript("begin; lock retention.churn_record_dates in share mode")
        process = start_dbt(folder, settings, *SCORING, **environment)
        while process.is_alive() and not cursor.execute(waiting).fetchall():
            time.sleep(0.1)
        assert process.is_alive(), (folder / "console.txt").read_text()
        process.kill()
        process.join()
    return finished_build(folder, succeeded=False)


def logged_in_at(url):
    """With dbt's fullest log, which is searched for the password."""
    return {"CHURN_DATABASE_URL": url, "DBT_LOG_LEVEL_FILE": "debug"}


@pytest.fixture(scope="module")
def weeks(server, tmp_path_factory):
    root, url = tmp_path_factory.mktemp("weeks"), logged_in_at(server.url("churn"))
    server.run("drop table sales.orders")
    server.load("sales", "orders", pa.Table.from_pandas(event_log()))
    server.run("grant select on sales.orders to churn")
    builds, runs, seen, stop = [], [], [], threading.Event()

    def run(day, *command):
        settings = SETTINGS | {"churn_as_of": day}
        builds.append(dbt(root / day, settings, *command, **url).check())
        runs.extend(server.rows("select model_id, is_scoring_only from retention.churn_run"))

    run(DAYS[0])
    with ThreadPoolExecutor(1) as pool:
        reader = pool.submit(keep_reading, server, seen, stop)
        try:
            second = SETTINGS | {"churn_as_of": DAYS[1]}
            killed = killed_while_publishing(server, root / "killed", second, **url)
            after_kill = server.rows(GLANCE)
            run(DAYS[1], *SCORING)
            run(DAYS[2])
            run(DAYS[3], *SCORING)
        finally:
            stop.set()
        reader.result()
    return SimpleNamespace(
        root=root, builds=builds, runs=runs, seen=seen, killed=killed, after_kill=after_kill
    )


def test_nobody_is_listed_twice_within_the_cooldown(server, weeks):
    listed = pd.DataFrame(
        server.rows("select customer_id, snapshot_date, arm from retention.churn_contacts"),
        columns=["customer_id", "day", "arm"],
    ).sort_values("day")
    gaps = pd.to_datetime(listed["day"]).groupby(listed["customer_id"]).diff().dt.days

    assert listed.query("arm == 'contact'").groupby("day").size().tolist() == [40] * 4
    assert gaps.min() == COOLDOWN_DAYS
    assert not list(weeks.root.glob("*/record"))


def test_a_kill_while_publishing_leaves_the_last_week_whole(weeks):
    assert weeks.after_kill == [(*[DAYS[0]] * 6, True, True)]
    assert not (weeks.killed.output / "shortlist.csv").exists()
    assert weeks.builds[1].one("select record_status from churn_run") == {"record_status": "new"}


def test_a_reader_sees_every_run_whole_and_never_a_mix(weeks):
    assert len(weeks.seen) > 100
    assert {tuple(rows) for rows in weeks.seen} == {((*[day] * 6, True, True),) for day in DAYS}


def test_scoring_on_an_empty_disk_uses_the_last_trained_model(weeks):
    models, is_scoring_only = zip(*weeks.runs, strict=True)
    assert is_scoring_only == (False, True, False, True)
    assert models[0] == models[1] != models[2] == models[3]

    trained, scored = weeks.builds[2:]
    for mart in ("churn_metrics", "churn_profile", "churn_predictions"):
        query = f"from {mart} order by all"
        pd.testing.assert_frame_equal(scored.marts(query), trained.marts(query))


def test_every_mart_is_in_the_database_with_its_rows_and_descriptions(server, weeks):
    build = weeks.builds[-1]
    described = build.marts(
        "select table_name, column_name, comment from duckdb_columns() where not internal"
    )
    in_database = server.rows("""
        select relname::text, attname::text, col_description(attrelid, attnum)
        from pg_attribute join pg_class on oid = attrelid
        where relnamespace = 'retention'::regnamespace
    """)

    assert described["table_name"].nunique() > 20
    assert set(described.itertuples(index=False, name=None)) <= set(in_database)
    with (
        server.connect("analysts") as reader,
        reader.cursor() as cursor,
        duckdb.connect(build.output / "marts.duckdb", read_only=True) as marts,
    ):
        for mart in described["table_name"].unique():
            copy = cursor.execute(f"select * from retention.{mart}").fetch_arrow_table()
            rows = marts.from_arrow(copy).order("all").fetchall()
            assert str(rows) == str(marts.table(mart).order("all").fetchall()), mart


def test_the_password_is_in_no_file_and_no_table(server, weeks):
    wrong = f"not-{PASSWORD}"
    refused = dbt(weeks.root / "refused", SETTINGS, **logged_in_at(server.url("churn", wrong)))
    assert refused.failed == {"int_churn__restored_tables"}
    assert "password authentication failed" in refused.log

    files = [path for path in weeks.root.rglob("*") if path.is_file()]
    assert {"dbt.log", "manifest.json", "run_results.json"} <= {path.name for path in files}
    assert not [path for path in files if any(it in path.read_bytes() for it in SPELLINGS)]
    for table in ("churn_run", "churn_record_dates", "churn_checks"):
        text = str(server.rows(f"select * from retention.{table}")).encode()
        assert not any(it in text for it in SPELLINGS)
