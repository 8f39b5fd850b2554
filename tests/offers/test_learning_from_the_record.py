"""A build beside two simulated lists, whose offers' effects are known."""

import json
import shutil

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from support import offers
from support.builds import dbt
from support.campaign import SCORING
from support.sandbox import Sandbox


@pytest.fixture(scope="module")
def by_offer(offers_build):
    return offers_build.marts("from churn_offers").set_index("offer")


def test_each_offer_is_at_the_stage_that_its_evidence_allows(offers_build, by_offer):
    run = offers_build.one("from churn_run")
    call, voucher = by_offer.loc["call"], by_offer.loc[offers.VOUCHER]

    assert (run["main_offer"], run["offer_stage"]) == ("default", "personal")
    assert pd.isna(run["listings_to_next_stage"])
    assert (call["stage"], voucher["stage"]) == ("measured", "assumed")
    assert call["assumed_save_rate"] < call["save_rate"] < call["measured_save_rate"]
    assert call["listings_to_next_stage"] > call["listings_at_larger_share"] > 0
    assert voucher["save_rate"] == 0.02
    assert pd.isna(voucher["evidence_of_differences"])


def test_both_formats_are_learned_from(offers_build, by_offer):
    paths = sorted((offers_build.folder / "record").glob("*.parquet"))
    first, second = (pd.read_parquet(path) for path in paths[:2])
    contacts = (first["arm"] == "contact").sum() + (second["offer"] == "default").sum()

    assert [pq.read_schema(it).metadata[b"churn_record_format"] for it in paths] == [
        b"1",
        b"2",
        b"2",
    ]
    assert by_offer.loc["default", "trial_contacts"] == contacts


def test_features_are_as_they_were_at_the_listing(offers_build):
    events = pd.read_parquet(offers_build.folder / "events.parquet")
    rows = offers_build.warehouse("from int_churn__offer_trial where trial_offer = 'call'")
    earlier = events[events["event_at"] < offers.SECOND_LIST]
    spent = earlier.groupby("customer_id")["amount"].sum()
    assert list(rows["spend_total"]) == pytest.approx(list(spent[rows["customer_id"]]))


def test_the_offer_is_planned_for_the_plan_that_it_moves(offers_build):
    uplift = offers_build.marts(
        "from churn_uplift join churn_scores using (customer_id)"
        " where offer = 'default' and is_learned"
    )
    rates = (uplift["churn_reduction"] / uplift["churn_probability"]).groupby(uplift["segment"])
    assert rates.mean()["basic"] > 2.5 * rates.mean()["plus"]


def test_a_save_that_brings_one_small_order_is_worth_less(by_offer):
    assert by_offer.loc["call", "save_worth"] < 0.6
    assert 0.7 < by_offer.loc["default", "save_worth"] < 1.4


def test_the_list_keeps_to_the_budget_and_is_recorded_with_its_terms(offers_build):
    entry = pd.read_parquet(offers_build.folder / "record" / f"{offers.AS_OF}.parquet")
    contacts = entry[entry["arm"] == "contact"].sort_values("priority")
    sent = pd.read_csv(offers_build.output / "shortlist.csv")
    terms = contacts.groupby("offer")[["contact_cost", "offer_cost", "discount"]].max()

    assert 0.97 * offers.BUDGET < contacts["expected_cost"].sum() <= offers.BUDGET
    assert list(sent["offer"]) == list(contacts["offer"])
    assert (contacts["churn_reduction"] >= 0).all()
    assert all(json.loads(row.offer_chances)[row.offer] > 0 for row in contacts.itertuples())
    assert terms.T.to_dict("list") == {
        "default": [1, 2, 0],
        "call": [6, 0, 0],
        offers.VOUCHER: [1, 0, 0.1],
    }


def test_profit_is_what_is_saved_less_what_those_who_stay_are_given(offers_build, by_offer):
    scores = offers_build.warehouse("from int_churn__valued_scores where split = 'live'")
    rows = offers_build.marts("from churn_uplift").merge(scores, on="customer_id")
    terms = by_offer.loc[rows["offer"]].reset_index()
    staying = 1 - rows["churn_probability"] + rows["churn_reduction"]
    taken = terms["offer_cost"] + terms["discount"] * rows["revenue_if_kept"]
    cost = terms["contact_cost"] + staying * taken
    saved = rows["churn_reduction"] * rows["customer_value"] * terms["save_worth"].fillna(1)

    assert len(rows) == 3 * len(scores)
    assert list(rows["expected_cost"]) == pytest.approx(list(cost))
    assert list(rows["expected_profit"]) == pytest.approx(list(saved - cost))


def test_a_repeat_gives_the_recorded_offers_at_their_recorded_prices(offers_build):
    recording = offers_build.warehouse("from int_churn__recording").assign(record_status="repeat")
    sandbox = Sandbox(
        offers_build,
        "int_churn__offer_options",
        int_churn__recording=recording,
        base_churn__recorded_listings=offers_build.warehouse("from int_churn__contacts"),
    )
    first = offers_build.warehouse("from int_churn__listed where arm = 'contact' order by priority")
    again = sandbox.read("int_churn__listed", "arm = 'contact'").sort_values("priority")
    pd.testing.assert_frame_equal(again.reset_index(drop=True), first)


def test_scoring_alone_uses_the_stored_effects_under_new_terms(offers_build, tmp_path):
    shutil.copytree(offers_build.folder, tmp_path, symlinks=True, dirs_exist_ok=True)
    terms = {"churn_offers": offers.OFFERS[:1], "churn_budget": 100, "churn_record": False}
    settings = offers.settings_in(offers_build.folder) | terms
    scored = dbt(tmp_path, settings, *SCORING).check()
    query = "select churn_reduction from churn_uplift where offer = 'default' order by customer_id"
    run = scored.one("from churn_run")

    assert "int_churn__effect_models" not in scored.statuses
    assert scored.marts(query).equals(offers_build.marts(query))
    assert run["offer_stage"] == "personal"
    assert 97 < run["expected_cost"] <= 100


def test_results_compare_each_offer_only_among_those_with_the_same_chance(offers_build):
    rows = offers_build.marts(f"""
        from churn_outcomes join churn_contacts using (customer_id, snapshot_date, arm)
        select arm, retained, offer_chances
        where snapshot_date = '{offers.SECOND_LIST}'
            and churn_contacts.offer is distinct from 'default'
    """)
    arms = rows.pivot_table("retained", "offer_chances", "arm", ["mean", "count"]).astype(float)
    gains = arms["mean"]["contact"] - arms["mean"]["control"]
    result = offers_build.one("from churn_campaign_results where offer = 'call'")

    assert result["customers"] == arms["count"]["contact"].sum()
    assert result["retention_gain"] == pytest.approx(
        np.average(gains, weights=arms["count"]["contact"]), abs=0.005
    )


def test_the_plans_stand_out_only_for_the_offer_that_tells_them_apart(offers_build):
    groups = offers_build.marts("from churn_uplift_groups where grouped_by = 'segment'")
    assert groups.groupby("offer")["stands_out"].sum().to_dict() == {"call": 0, "default": 2}
