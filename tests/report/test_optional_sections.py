"""The parts of the report that only some builds have."""

import pytest

from support import shop
from support.browser import PHONE, numbers, show


def test_the_search(browser, search_build):
    report = show(browser, search_build.output / "report.html")
    assert (report.errors, report.requests, report.too_wide(PHONE)) == ([], [], [])
    for search_pass in (1, 2):
        tuned = search_build.marts(
            f"from churn_search_leaderboard where is_tuned and search_pass = {search_pass} "
            "order by validation_auc desc"
        )
        shown = report.column(f"pass-{search_pass}", "Tuned")[: len(tuned)]
        assert shown == [f"{auc:.3f}" for auc in tuned["validation_auc"]]
    kept = search_build.one("from churn_search_summary")["kept_features"]
    assert numbers(report.text("#ablation .legend")) == [kept]


def test_the_backtest_the_drift_and_an_experiment(browser, empty_build):
    report = show(browser, empty_build.output / "report.html")
    replays = empty_build.marts("from churn_backtest order by snapshot_date")
    assert len(replays) == 2
    assert report.figures("replays", "AUC") == pytest.approx(list(replays["roc_auc"]), abs=0.00051)

    drift = empty_build.one("from churn_drift where kind = 'score'")
    assert report.column("drift", "Stability index")[0] == f"{drift['psi']:.3f}"
    assert report.column("drift", "Status")[0].lower() == drift["status"]

    assert report.column("arms", "Stayed") == ["50.0%", "75.0%"]
    assert numbers(report.column("arms", "Gain, in points")[1])[0] == 25
    assert report.column("verdicts", "Arm") == ["<b>call</b>"]
    assert report.text("#findings-1 h3") == "It should lose money, at the value that you gave"


def test_what_the_record_has_measured_reaches_the_first_screen(browser, redrawn, empty_build):
    page = redrawn(
        empty_build,
        """
        update churn_campaign_results set source = 'record';
        update churn_drift set status = 'drifted' where kind = 'score';
        insert into churn_monitoring by name
        select date '2024-01-08' as snapshot_date, 'all' as arm, 250 as customers, 0.2 as churn_rate
        """,
    )
    report = show(browser, page)
    assert report.text("#answer-campaign h2") == "Whether past lists worked"
    assert "75.0% of 400 contacts stayed, against 50.0%" in report.text("#answer-campaign")
    assert "drifted" in report.text("#answer-accuracy")
    assert report.column("monitoring", "Churned") == ["20.0%"]


def test_a_stored_model_says_when_it_was_trained(redrawn, events_build):
    sql = "update churn_run set is_scoring_only = true, trained_as_of_date = '2024-02-03'"
    page = redrawn(events_build, sql).read_text()
    assert "The model was trained as of 3 Feb 2024." in page
    assert "the customers scored when the model was trained" in page


def test_nobody_to_score(redrawn, table_build):
    emptied = ("scores", "shortlist", "reasons", "contributions", "what_if", "drift")
    sql = "".join(f"delete from churn_{mart};" for mart in emptied)
    sql += "delete from churn_profit_curve where split = 'live';"
    sql += "update churn_run set customers_scored = 0, customers_listed = 0, capacity = null"
    page = redrawn(table_build, sql, with_image=True)
    assert "There is no current customer to score." in page.read_text()
    assert 'id="drivers"' not in page.read_text()
    assert page.with_name("evaluation.png").exists()


def test_a_preview_beside_a_recorded_list_is_not_offered_for_sending(browser, campaign):
    preview, recorded = (
        show(browser, build.output / "report.html") for build in (campaign.preview, campaign.last)
    )
    assert "shortlist_preview.csv" in preview.text("#answer-shortlist .answer")
    assert "Do not send this preview" in preview.text("#answer-shortlist")
    assert "ready for your CRM" not in preview.text("body")
    assert "ready for your CRM" in recorded.text("#shortlist .lead")


def test_the_profit_curve_passes_through_a_recorded_list(campaign):
    run = campaign.last.one("from churn_run")
    point = campaign.last.one(
        "from churn_profit_curve where split = 'live' "
        f"and customers_contacted = {run['customers_listed']}"
    )
    assert run["customers_held_out"]
    assert point["expected_profit"] == pytest.approx(run["expected_profit"])


def test_a_list_that_is_less_risky_than_average_is_explained(redrawn, table_build):
    sql = "update churn_shortlist set churn_probability = 0.01, customer_value = 600"
    assert "less risky" not in (table_build.output / "report.html").read_text()
    assert "they have 3.0 times as much at stake" in redrawn(table_build, sql).read_text()


def test_amounts_take_the_users_currency(browser, redrawn, table_build):
    sql = """update churn_run set settings = json_merge_patch(settings, '{"currency": "£"}')"""
    report = show(browser, redrawn(table_build, sql))
    profit = f"£{table_build.one('from churn_run')['expected_profit']:,.0f}"

    assert report.text("#answer-money .answer") == f"About {profit} in profit"
    assert report.text("output[name=profit]") == profit
    assert set(report.column("top", "Value at stake")) == {"£200.00"}


def test_the_trend_cohorts_and_outlook_have_the_marts_figures(browser, demo_build):
    report = show(browser, demo_build.output / "report.html")
    months = demo_build.marts("from churn_trends where customer_retention > 0 order by month")
    lost = [
        part["churned_customers"].sum() / part["opening_customers"].sum()
        for part in (months[-3:], months[-6:-3])
    ]
    cohorts = demo_build.marts("from churn_cohorts where months_since = 1 order by cohort_month")
    outlook = demo_build.one("from churn_outlook")

    assert [it for it in numbers(report.text("#answer-finance")) if it < 1] == pytest.approx(
        lost, abs=5.1e-4
    )
    assert report.tip("trend", 0)[-1] == pytest.approx(
        1 - months["customer_retention"][0], abs=5.1e-4
    )
    shown = numbers(" ".join(report.column("cohorts", "After 1 month")))
    assert shown == pytest.approx(list(cohorts["retention_rate"]), abs=0.0051)
    assert numbers(report.column("outlook", "Expected revenue")[0]) == pytest.approx(
        [outlook[f"expected_revenue{end}"] for end in ("", "_low", "_high")], abs=0.51
    )


def test_the_first_screen_counts_those_whose_segment_has_no_places(shop_build):
    segments = shop_build.marts("from churn_scores")["segment"]
    unplaced = (~segments.isin(shop.CAPACITY)).sum()

    assert unplaced
    assert f"with no places: {unplaced}." in (shop_build.output / "report.html").read_text()


def test_the_finance_section_says_what_a_till_adds(redrawn, demo_build):
    largest = demo_build.one(
        "from churn_forecasts where split = 'live' order by expected_revenue desc limit 1"
    )
    page = redrawn(
        demo_build,
        "update churn_scores set kept_off_because = 'shared id' "
        f"where customer_id = '{largest['customer_id']}'",
    )
    said = f"{largest['expected_revenue']:,.0f} from a shared id"

    assert said in page.read_text()
    assert "counts as one customer here" in page.read_text()
    assert "shared id" not in (demo_build.output / "report.html").read_text()


@pytest.mark.parametrize(
    ("lost", "answer"),
    [
        ([100] * 3 + [130] * 3, "It is getting worse"),
        ([100] * 3 + [70] * 3, "It is getting better"),
        ([100] * 3 + [108] * 3, "No clear change"),
        pytest.param([200] * 3 + [100] * 9 + [200] * 3, "No clear change", id="a season"),
    ],
)
def test_whether_churn_is_getting_worse(redrawn, demo_build, monkeypatch, lost, answer):
    monkeypatch.setattr("churn_ml.report.page.SECTIONS", [])
    sql = f"""
        delete from churn_trends;
        insert into churn_trends by name
        select
            date '2022-12-01' + to_months(range::int + 1) as month, 1000 as opening_customers,
            {lost}[range + 1] as churned_customers, 0.9 as customer_retention
        from range({len(lost)})
    """
    assert f">{answer}<" in redrawn(demo_build, sql).read_text()


def test_a_gain_that_chance_could_make_is_not_called_known(browser, redrawn, empty_build):
    sql = """
        update churn_campaign_results
        set verdict = 'no verdict yet', retention_gain_low = -0.02, incremental_profit = 900,
            incremental_profit_low = -300, incremental_profit_high = 2100
        where not is_control
    """
    report = show(browser, redrawn(empty_build, sql))
    known, unknown = report.page.locator("#findings-1 ul").all_inner_texts()

    assert (report.text("#findings-1 h3"), known) == ("Too early to say", "Nothing yet.")
    assert "chance alone could make that gap" in unknown
    assert "900, but it may be anywhere from \N{MINUS SIGN}300 to 2,100" in unknown


def test_the_offers_and_what_has_been_learned(browser, offers_build):
    report = show(browser, offers_build.output / "report.html")
    offers = offers_build.marts("from churn_offers order by customers_listed desc, offer")
    saved = offers_build.one(
        f"from churn_qini where offer = '{offers['offer'][0]}' and ranking = 'learned' "
        "order by share_contacted desc limit 1"
    )

    assert report.column("offer-terms", "Offer") == list(offers["offer"])
    assert report.figures("offer-terms", "Contacts") == list(offers["customers_listed"])
    assert report.figures("offer-terms", "Priced at") == pytest.approx(
        list(offers["save_rate"]), abs=5.1e-4
    )
    assert "differs between customers, as" in report.text("#learned")
    assert "Nothing yet" in report.text("#learned")
    assert report.paths("qini-1")[0][1][-1] == pytest.approx(saved["saved_share"], abs=1e-4)


@pytest.mark.parametrize(("claimed", "is_doubted"), [(200, True), (120, False)])
def test_values_that_the_test_found_too_high_are_doubted(redrawn, demo_build, claimed, is_doubted):
    gaps = f"claimed_gap = {claimed}, observed_gap = 100, observed_gap_high = 130"
    page = redrawn(demo_build, f"update churn_value_check set {gaps}").read_text()
    assert ("so values may be high" in page) == ("churn cost 50% of" in page) == is_doubted
