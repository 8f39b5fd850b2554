"""The parts of the report that only some builds have."""

import pytest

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
    assert report.column("verdicts", "Verdict") == ["Loses money"]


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
    assert "a save rate of 50% on past lists (loses money)" in report.text("#answer-money")
    assert "drifted" in report.text("#answer-accuracy")
    assert report.column("monitoring", "Churned") == ["20.0%"]


def test_a_stored_models_old_shap_values_explain_no_score_of_today(redrawn, events_build):
    sql = "update churn_run set is_scoring_only = true, trained_as_of_date = '2024-02-03'"
    page = redrawn(events_build, sql).read_text()
    assert "The model was trained as of 3 Feb 2024." in page
    assert 'id="summary"' in page
    assert 'id="customer"' not in page


def test_nobody_to_score(redrawn, table_build):
    emptied = ("scores", "shortlist", "reasons", "contributions", "what_if", "drift")
    sql = "".join(f"delete from churn_{mart};" for mart in emptied)
    sql += "delete from churn_profit_curve where split = 'live';"
    sql += "update churn_run set customers_scored = 0, customers_listed = 0, capacity = null"
    page = redrawn(table_build, sql, with_image=True)
    assert "There is no current customer to score." in page.read_text()
    assert 'id="drivers"' not in page.read_text()
    assert page.with_name("evaluation.png").exists()
