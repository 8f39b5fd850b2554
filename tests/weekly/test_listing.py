"""Who is listed, and in which arm: the list's own SQL, on chosen rows."""

import numpy as np
import pandas as pd
import pytest

from support.sandbox import Sandbox

TODAY = pd.Timestamp("2024-03-01")


@pytest.fixture
def listed(campaign):
    def run(customers, recorded=(), barred=(), capacity=10**6, **recording):
        terms = {"as_of_date": TODAY, "record_status": "new", "cooldown_days": 30} | recording
        scores = {
            "split": "live",
            "customer_id": customers,
            "snapshot_date": terms["as_of_date"],
            "benefit": range(len(customers), 0, -1),
            "is_worth_contacting": True,
            "offer": "default",
        }
        ranks = {"money_rank": range(1, len(customers) + 1), "capacity": capacity}
        earlier = [
            {"customer_id": name, "snapshot_date": TODAY - pd.Timedelta(days=age), "arm": arm}
            | {"horizon_days": 25, "late_days": 5}
            for name, age, arm in recorded
        ]
        sandbox = Sandbox(
            campaign.last,
            int_churn__offer_options=scores,
            int_churn__priced_scores=scores | ranks,
            int_churn__recording=[{"control_share": 0.1} | terms],
            base_churn__recorded_listings=earlier,
            base_churn__do_not_contact=[{"customer_id": name} for name in barred],
        )
        return sandbox.read("int_churn__listed").sort_values("priority").set_index("customer_id")

    return run


def test_the_barred_and_the_resting_make_room_for_the_next(listed):
    recorded = [("a", 29, "contact"), ("b", 29, "control"), ("c", 30, "control")]
    chosen = listed(list("abcdefg"), recorded, ["d", None], capacity=3, control_share=0)
    assert chosen["priority"].to_dict() == {"c": 1, "e": 2, "f": 3}


def test_a_shorter_cooldown_frees_nobody_who_is_being_measured(listed):
    recorded = [("a", 20, "contact"), ("b", 20, "control")]
    assert list(listed(list("abc"), recorded, cooldown_days=7).index) == ["c"]
    previewed = listed(list("abc"), recorded, cooldown_days=7, record_status="preview")
    assert list(previewed.index) == ["a", "c"]


def test_controls_come_on_top_of_capacity(listed):
    chosen = listed([f"c{number}" for number in range(1000)], capacity=300)

    assert list(chosen.index) == [f"c{number}" for number in range(len(chosen))]
    assert (chosen["arm"] == "contact").sum() == 300 < len(chosen)
    assert chosen["arm"].iloc[-1] == "contact"


def test_each_date_draws_the_arms_afresh(listed):
    customers = [str(number) for number in range(20_000)]
    first, second = (
        listed(customers, as_of_date=day)["arm"] == "control"
        for day in (TODAY, TODAY + pd.Timedelta(days=35))
    )

    assert first.mean() == pytest.approx(0.1, abs=0.007)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.025
    assert first.equals((listed(customers[::-1])["arm"] == "control")[first.index])


def test_a_preview_of_an_earlier_date_lists_nobody_who_was_listed_since(listed):
    recorded = [("a", -7, "control"), ("b", -60, "contact")]
    assert list(listed(list("abc"), recorded, record_status="preview").index) == ["c"]


@pytest.mark.parametrize(
    ("known_as", "written_as"),
    [
        ("00123", "123"),
        ("123", "123.0"),
        ("C-0042", "c42"),
        ("Ann@Example.com", " ann@example.com"),
        ("+447900123", "'+44 7900 123"),
        ("6F9619FF-8B86-D011", "{6f9619ff8b86d011}"),
        ("Łukasz", "łukasz"),
    ],
)
def test_an_id_in_another_form_still_opts_out_and_rests(listed, known_as, written_as):
    customers = [known_as, "1230", "Иван"]

    assert list(listed(customers, barred=[written_as, "Пётр"]).index) == customers[1:]
    assert list(listed(customers, [(written_as, 3, "control")]).index) == customers[1:]


def test_an_opt_out_that_lost_its_prefix_still_bars(listed):
    assert list(listed(["CU-00123", "CU-00124"], barred=["00123"]).index) == ["CU-00124"]
