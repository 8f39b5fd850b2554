"""The list as it is sent: its segments, its filter and the columns that it carries."""

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from support import shop
from support.sandbox import Sandbox

CARRIED = ["Email", "Phone", "Owner"]


@pytest.fixture(scope="module")
def history(shop_build):
    path = shop_build.folder / "customers.csv"
    return pd.read_csv(path, dtype={"Phone": str}, keep_default_na=False)


@pytest.fixture(scope="module")
def today(history):
    return history.sort_values("valid_from").groupby("customer_id").last()


@pytest.fixture(scope="module")
def sent(shop_build):
    path = shop_build.output / "shortlist.csv"
    return pd.read_csv(path, dtype=str, keep_default_na=False).set_index("customer_id")


def test_the_list_carries_todays_columns_as_they_were_written(sent, today):
    expected = today.loc[sent.index, CARRIED].replace("=Bob", "'=Bob")

    assert list(sent.columns[:3]) == CARRIED
    assert sent[CARRIED].to_dict() == expected.to_dict()
    assert sent["Email"].str.startswith("new.").any()


def test_carried_columns_reach_nothing_else(shop_build):
    columns = shop_build.marts("from duckdb_columns() where not internal")
    holders = columns[columns["column_name"].isin(CARRIED)]["table_name"]
    features = shop_build.warehouse("from int_churn__feature_catalog")["label"]

    assert set(holders) == {"churn_shortlist"}
    assert not features.str.contains("Email|Phone|Owner|churn_").any()
    for name in ("report.html", "metrics.json"):
        assert "@example.com" not in (shop_build.output / name).read_text()


def test_the_list_gives_the_last_active_date_and_rounded_figures(shop_build, sent):
    events = pd.read_parquet(shop_build.folder / "events.parquet").query("event_type == 'order'")
    last = events.groupby("customer_id")["event_at"].max().dt.strftime("%Y-%m-%d")
    exact = shop_build.marts("from churn_shortlist").set_index("customer_id")

    assert sent["last_active_date"].to_dict() == last[sent.index].to_dict()
    for name, style in {"churn_probability": "{:.3f}", "customer_value": "{:.2f}"}.items():
        assert sent[name].to_dict() == exact[name].map(style.format).to_dict()


def test_the_filter_keeps_out_all_who_do_not_meet_it(shop_build, today):
    scores = shop_build.marts("from churn_scores").set_index("customer_id")
    meeting = today.query("consent in ('yes', 'YES') and seats > 2").index
    asked = scores[scores["kept_off_because"] != "opted out"]

    assert set(asked.query("kept_off_because == 'filtered out'").index) == {*asked.index} - {
        *meeting
    }
    assert 0.1 < (scores["kept_off_because"] == "filtered out").mean() < 0.5


def test_each_segment_fills_its_own_places_with_its_best(shop_build, sent, today):
    free = shop_build.marts(
        "from churn_scores where kept_off_because is null "
        "order by churn_probability * customer_value desc, churn_probability desc"
    )
    for country, places in shop.CAPACITY.items():
        best = [name for name in free["customer_id"] if today["country"][name] == country]

        assert list(sent[sent["segment"] == country].index) == best[:places]
    assert sent["segment"].value_counts()[["NA", "NO"]].tolist() == [25, 10]


def test_the_curve_reaches_capacity_at_the_list_that_the_segments_fill(shop_build):
    curve = shop_build.one("from churn_profit_curve where split = 'live' and is_capacity")
    contacts = shop_build.marts("from churn_shortlist where arm = 'contact'")

    assert curve["customers_contacted"] == len(contacts)
    assert curve["expected_churners"] == pytest.approx(contacts["churn_probability"].sum())


def test_rankings_are_compared_on_the_places_of_each_segment(shop_build):
    tested = shop_build.warehouse("from int_churn__priced_scores where split = 'test'")
    compared = shop_build.marts("from churn_ranking_comparison").set_index("ranking")
    tested["default"] = -tested["money_rank"]

    for ranking, column in {"default": "default", "probability": "churn_probability"}.items():
        listed = pd.concat(
            tested[tested["segment"] == country].nlargest(places, column)
            for country, places in shop.CAPACITY.items()
        )
        found = compared.loc[ranking, ["customers_contacted", "churners_reached"]]
        assert list(found) == [len(listed), listed["churned"].sum()]


def test_a_segment_is_as_of_each_snapshot(shop_build, history):
    context = shop_build.warehouse("from int_churn__example_context")
    for day, rows in context.groupby("snapshot_date"):
        known = history[pd.to_datetime(history["valid_from"]) < day].sort_values("valid_from")
        countries = known.groupby("customer_id")["country"].last()

        assert list(rows["segment"]) == list(rows["customer_id"].map(countries).fillna("unknown"))
    assert set(context["segment"]) == {"UK", "NA", "NO", "unknown"}


def test_metrics_are_given_by_segment(shop_build):
    tested = "where is_champion and split = 'test'"
    metrics = shop_build.marts(f"from churn_metrics {tested}").set_index("segment")
    rows = shop_build.marts(f"from churn_predictions {tested} and segment = 'UK'")

    assert metrics["roc_auc"]["country: UK"] == pytest.approx(
        roc_auc_score(rows["churned"], rows["churn_probability"])
    )


def test_capacity_for_a_segment_that_nobody_is_in_stops(shop_build):
    segments = [{"customer_id": name, "segment": name} for name in ("uk", "NA", "NO")]
    sandbox = Sandbox(shop_build, "int_churn__priced_scores", int_churn__segments=segments)
    (message,) = sandbox.read("gate_churn__list", "severity = 'error'")["message"]

    assert "the segment UK, which no customer is in" in message
    assert "NA, NO, uk" in message
