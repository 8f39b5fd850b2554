"""What a recorded build keeps, and what other builds leave alone."""

import pandas as pd
import pytest

from support.builds import dbt
from support.logs import labelled_table, saved


def files(build):
    return {path.name: path.read_bytes() for path in (build.folder / "record").glob("*.parquet")}


def exported(build, name="shortlist.csv"):
    return pd.read_csv(build.output / name)


def test_a_recorded_build_keeps_every_score_and_both_arms(campaign):
    build = campaign.first
    kept = pd.read_parquet(build.folder / "record" / "2024-01-01.parquet").set_index("customer_id")
    scores = build.marts("from churn_scores").set_index("customer_id")
    contacts = build.marts("from churn_contacts").set_index("customer_id")

    assert kept["churn_probability"].to_dict() == scores["churn_probability"].to_dict()
    assert kept["arm"].dropna().to_dict() == contacts["arm"].to_dict()
    assert (contacts["arm"] == "contact").sum() == 40
    assert (contacts["arm"] == "control").sum() == build.one("from churn_run")["customers_held_out"]
    terms = ["horizon_days", "cooldown_days", "control_share", "offer_cost", "contact_cost"]
    assert contacts[terms].drop_duplicates().to_numpy().tolist() == [[14, 14, 0.3, 2, 1]]


def test_the_crm_file_holds_no_control(campaign):
    for build in (campaign.first, campaign.repeat, campaign.last):
        arms = build.marts("from churn_shortlist").groupby("arm")["customer_id"].agg(list)
        assert arms["control"]
        assert list(exported(build)["customer_id"]) == arms["contact"]


def test_a_preview_records_nothing_and_keeps_the_recorded_file(campaign):
    first, preview = campaign.first, campaign.preview
    listed = exported(preview, "shortlist_preview.csv")

    assert files(preview) == files(first)
    assert "in shortlist_preview.csv" in (preview.output / "report.html").read_text()
    assert exported(preview).equals(exported(first))
    assert set(preview.marts("from churn_shortlist")["arm"]) == {"contact"}
    assert len(listed) == 40
    assert not listed["customer_id"].isin(first.marts("from churn_contacts")["customer_id"]).any()
    assert not (campaign.repeat.output / "shortlist_preview.csv").exists()


def test_a_date_run_again_returns_its_list_less_the_newly_barred(campaign):
    recorded = pd.read_parquet(campaign.killed.folder / "record" / "2024-01-08.parquet")
    wanted = recorded[
        recorded["arm"].eq("contact") & ~recorded["customer_id"].isin(campaign.barred)
    ]
    columns = ["customer_id", "priority", "reason_1"]

    assert "2024-01-08 is already recorded, so the feed may have stalled" in campaign.repeat.log
    assert files(campaign.repeat) == files(campaign.killed)
    assert len(wanted) == 37
    assert (
        exported(campaign.repeat)[columns].to_numpy().tolist()
        == wanted.sort_values("priority")[columns].to_numpy().tolist()
    )


def test_the_record_outlives_a_kill_the_warehouse_and_a_full_refresh(campaign):
    steps = [campaign.first, campaign.killed, campaign.fresh, campaign.last]
    contacts = campaign.last.marts("from churn_contacts order by snapshot_date")
    gaps = contacts.groupby("customer_id")["snapshot_date"].diff().dropna()

    assert [len(files(step)) for step in steps] == [1, 2, 3, 4]
    assert all(files(step).items() <= files(campaign.last).items() for step in steps)
    assert contacts.query("arm == 'contact'").groupby("snapshot_date").size().tolist() == [40] * 4
    assert len(gaps) > 0
    assert gaps.min().days >= 14


def test_a_failed_gate_records_and_publishes_nothing_even_under_dbt_run(campaign):
    refused = campaign.refused

    assert not refused.succeeded
    assert "before the newest recorded date, 2024-01-08" in refused.log
    assert "Set churn_cooldown_days to at least 14" in refused.log
    assert files(refused) == files(campaign.repeat)
    assert exported(refused).equals(exported(campaign.repeat))


@pytest.mark.parametrize(
    ("settings", "said"),
    [({}, "Refusing to record the demo"), ({"churn_table": "table.csv"}, "Set churn_as_of")],
)
def test_what_cannot_be_recorded_is_refused_before_any_work(settings, said, tmp_path):
    build = dbt(tmp_path, settings | {"churn_record": True})

    assert not build.succeeded
    assert said in build.log
    assert not (tmp_path / "record").exists()


def test_a_table_without_ids_or_with_a_future_date_is_refused(tmp_path):
    table = saved(labelled_table(50).drop(columns="customer_id"), tmp_path / "table.csv")
    settings = {"churn_table": table, "churn_as_of": "2999-01-01", "churn_record": True}
    build = dbt(tmp_path, settings, "build", "--select", "+gate_churn__record")

    assert build.failed_gates == {"record"}
    assert "a table without customer ids" in build.log
    assert "2999-01-01, which is in the future" in build.log
