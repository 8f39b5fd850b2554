"""The rules of money, and the reasons beside each customer."""

import math

import pandas as pd
import pytest

from support.builds import dbt
from support.logs import labelled_table, saved
from support.sandbox import Sandbox


def test_profit_follows_the_formula_and_the_best_are_listed_first(demo_build):
    scores = demo_build.marts("from churn_scores").set_index("customer_id")
    listed = demo_build.marts("from churn_shortlist order by priority")
    p, value = scores["churn_probability"], scores["customer_value"]
    profit = p * 0.3 * (value - 10) - (1 - p) * 10 - 1
    best = profit[profit > 0].nlargest(math.ceil(len(scores) / 10))

    assert scores["expected_profit"].tolist() == pytest.approx(profit.tolist())
    assert len(best) > 100
    assert listed["customer_id"].tolist() == best.index.tolist()


def test_break_even(table_build):
    listed = table_build.marts("from churn_shortlist")

    assert set(listed["break_even_probability"].round(4)) == {0.1642}
    assert (listed["churn_probability"] > listed["break_even_probability"]).all()


def test_without_vouched_money_the_list_is_ranked_by_revenue_at_risk(events_build):
    listed = events_build.marts("from churn_shortlist order by priority")
    scores = events_build.marts(
        "from churn_scores order by churn_probability * customer_value desc"
    )

    assert listed["customer_id"].tolist() == scores["customer_id"].head(len(listed)).tolist()
    assert len(listed) == math.ceil(len(scores) / 10)
    assert listed[["expected_profit", "break_even_probability"]].isna().all(axis=None)


@pytest.mark.parametrize("value", [0, -50])
def test_a_customer_of_no_value_is_never_above_break_even(demo_build, value):
    live = demo_build.warehouse("from int_churn__live_examples").assign(stated_value=value)
    kept = ["int_churn__example_context", "int_churn__live_scores"]
    sandbox = Sandbox(demo_build, *kept, int_churn__live_examples=live)
    priced = sandbox.read("int_churn__priced_scores", "split = 'live'")

    assert len(priced)
    assert not priced["is_worth_contacting"].any()
    assert priced["break_even_probability"].isna().all()


def test_an_offer_too_dear_gives_an_empty_list_of_the_usual_types(table_build, tmp_path):
    settings = {
        "churn_table": saved(labelled_table(400), tmp_path / "table.csv"),
        "churn_customer_value": 200,
        "churn_save_rate": 0.3,
        "churn_offer_cost": 500,
    }
    build = dbt(tmp_path, settings).check()

    assert build.marts("from churn_shortlist").empty
    assert pd.read_csv(build.output / "shortlist.csv").empty
    pd.testing.assert_frame_equal(
        build.marts("describe churn_shortlist"), table_build.marts("describe churn_shortlist")
    )


def test_the_ranking_comparison_counts_the_churners_spend(demo_build):
    tested = demo_build.warehouse("from int_churn__priced_scores where split = 'test'")
    capacity = math.ceil(len(tested) / 10)
    lost = tested["yearly_revenue"] * tested["churned"]
    columns = {
        "default": "expected_profit",
        "probability": "churn_probability",
        "value": "customer_value",
    }
    shares = demo_build.marts("from churn_ranking_comparison").set_index("ranking")

    assert shares["churner_spend_share"].to_dict() == pytest.approx(
        {
            ranking: lost[tested[column].nlargest(capacity).index].sum() / lost.sum()
            for ranking, column in columns.items()
        }
    )
