"""The report in Chromium, against the marts that were published with it."""

import numpy as np
import pytest
from PIL import Image

from support.browser import DESKTOP, PHONE, numbers, show
from support.builds import dbt
from support.logs import labelled_table, saved

TESTED = "split = 'test' and is_champion"
SCRIPT = "<script>console.error('ran')</script>"
FEATURE = "</svg><img src=x> $a_^$ {{ 7*7 }} 合同"


@pytest.fixture(scope="module", params=["events_build", "table_build", "empty_build"])
def build(request, browser):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def report(browser, build):
    return show(browser, build.output / "report.html")


@pytest.fixture
def first_screen_only(monkeypatch):
    monkeypatch.setattr("churn_ml.report.page.SECTIONS", [])


def test_opens_with_no_errors_and_no_requests(report, build):
    assert report.errors == []
    assert report.requests == []
    assert (build.output / "report.html").stat().st_size < 3_000_000
    ids = report.ids("[id]")
    assert len(ids) == len(set(ids))


def test_errors_and_requests_would_be_noticed(browser, tmp_path):
    (tmp_path / "page.html").write_text(f"{SCRIPT}<img src='absent.png'>")
    shown = show(browser, tmp_path / "page.html")
    assert "ran" in shown.errors
    assert shown.requests == [(tmp_path / "absent.png").as_uri()]


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_four_answers_are_on_the_first_screen_and_nothing_overflows(report, viewport):
    too_wide = report.too_wide(viewport)
    boxes = [answer.bounding_box() for answer in report.page.locator(".answer").all()]
    report.page.set_viewport_size(DESKTOP)
    assert max(box["y"] + box["height"] for box in boxes[:4]) < viewport["height"]
    assert too_wide == []


def test_the_first_screen_has_the_marts_figures(report, build):
    run = build.one("from churn_run")
    if run["customers_listed"]:
        assert numbers(report.text("h1")) == [run["customers_listed"], run["customers_scored"]]
    model, rule = (
        build.one(f"from churn_metrics where split = 'test' and segment = 'all' and {which}")
        for which in ("is_champion", "model_name = 'one_column'")
    )
    gain = build.one("from churn_rule_comparison where split = 'test'")
    evidence = report.text("#answer-accuracy").replace("\N{MINUS SIGN}", "-")
    assert f"stayer {model['roc_auc']:.1%} of the time" in evidence
    assert f"alone {rule['roc_auc']:.1%}: {100 * gain['roc_auc_gain']:+z.1f} points" in evidence
    assert f"{100 * gain['roc_auc_gain_low']:+z.1f} to " in evidence
    assert f"held {model['top_decile_recall']:.0%}" in evidence
    assert f"the rule's {rule['top_decile_recall']:.0%}" in evidence
    gates = build.marts("from churn_checks where check_kind = 'leakage' and status = 'pass'")
    assert report.text("#answer-method .answer") == (
        "Both passed" if len(gates) == 2 else f"All {len(gates)} passed"
    )


def test_the_tables_have_the_marts_figures(report, build):
    listed = build.marts("from churn_shortlist where arm = 'contact' order by priority limit 10")
    assert report.column("top", "Customer") == list(listed["customer_id"])
    assert report.figures("top", "Value at stake") == pytest.approx(
        list(listed["customer_value"]), abs=0.0051
    )
    reasons = [cell.split("\n") for cell in report.column("top", "Why")]
    assert reasons == [list(row.dropna()) for _, row in listed.filter(like="reason_").iterrows()]

    models = build.marts(
        "select roc_auc, roc_auc_low, roc_auc_high from churn_metrics "
        "where split = 'test' and segment = 'all' order by is_champion desc, roc_auc desc"
    )
    shown = np.array([numbers(cell) for cell in report.column("models", "ROC-AUC")])
    assert shown == pytest.approx(models.to_numpy(), abs=0.00051)

    deciles = build.marts(f"from churn_deciles where {TESTED} order by decile")
    assert report.figures("deciles", "Lift") == pytest.approx(list(deciles["lift"]), abs=0.0051)

    shap = build.marts(
        "from churn_feature_importance where method = 'shap' and importance > 0 "
        "order by importance_rank limit 10"
    )
    names = [cell.split("\n")[0] for cell in report.column("importance", "Feature")]
    assert names == list(shap["title"])
    assert report.figures("importance", "Mean effect") == pytest.approx(
        list(shap["importance"]), abs=0.00051
    )


def test_the_charts_draw_the_marts_figures(report, build):
    deciles = build.marts(f"from churn_deciles where {TESTED} order by decile")
    ((_, found),) = report.paths("gains")
    assert found[1:] == pytest.approx(deciles["cumulative_recall"], abs=1e-4)
    assert [max(bar) for _, bar in report.paths("lift")] == pytest.approx(
        list(deciles["lift"]), abs=1e-3
    )
    for series, name in (("model", "mean_probability"), ("raw", "mean_raw_probability")):
        ((predicted, observed),) = report.paths("calibration", series)
        assert predicted == pytest.approx(deciles[name], abs=1e-4)
        assert observed == pytest.approx(deciles["churn_rate"], abs=1e-4)

    for series, model in (("model", "is_champion"), ("rule", "model_name = 'one_column'")):
        tested = build.one(f"from churn_metrics where split='test' and segment='all' and {model}")
        ((flagged, found),) = report.paths("roc", series)
        assert np.trapezoid(found, flagged) == pytest.approx(tested["roc_auc"], abs=0.003)
        ((found, precision),) = report.paths("precision", series)
        assert np.trapezoid(precision, found) == pytest.approx(tested["pr_auc"], abs=0.01)


def test_profit_comes_with_its_assumptions_and_its_marks(browser, table_build):
    report = show(browser, table_build.output / "report.html")
    run = table_build.one("from churn_run")
    profit, cost, low, high = (
        run[f"expected_{name}"] for name in ("profit", "cost", "profit_low", "profit_high")
    )
    assert numbers(report.text("#answer-money")) == pytest.approx(
        [profit, cost, 0.3, 10, 1, 200, low, high], abs=0.5
    )

    curve = table_build.marts("from churn_profit_curve where split = 'live'")
    ((depths, profits),) = report.paths("profit")
    in_play = curve.query(f"customers_contacted <= {3 * run['capacity']}")
    assert depths[1:] == pytest.approx(in_play["customers_contacted"], abs=0.01)
    assert profits[1:] == pytest.approx(in_play["expected_profit"], abs=0.1)
    (peak,) = curve.query("is_break_even").itertuples()
    assert numbers(report.text("#profit figcaption p")) == pytest.approx(
        [peak.expected_profit, peak.customers_contacted], abs=0.5
    )
    assert f"This list: {run['customers_listed']}" in report.text("#profit .legend")

    p = table_build.marts("from churn_shortlist where arm = 'contact'")["churn_probability"]
    ((rates, profits),) = report.paths("sensitivity")
    assert profits == pytest.approx([sum(p * g * 190 - (1 - p) * 10 - 1) for g in rates], abs=0.1)


def test_no_money_is_invented(browser, events_build):
    report = show(browser, events_build.output / "report.html")
    assert report.text("#answer-money .answer") == "No profit estimate yet"
    assert report.column("top", "Expected profit") == []
    assert {"profit", "sensitivity"}.isdisjoint(report.ids("figure"))


def test_an_empty_shortlist_says_why_and_has_no_list(browser, empty_build):
    report = show(browser, empty_build.output / "report.html")
    assert report.text("h1") == "Contact nobody this time"
    assert "none is likely to repay" in report.text("#answer-shortlist")
    assert "shortlist" not in report.ids("section")


def test_a_section_with_no_data_is_left_out(report, build):
    is_dated = build.one("from churn_run")["is_tested_out_of_time"]
    figures = report.ids("figure")
    assert {"summary", "dependence-1", "flow", "checks"} <= set(figures)
    assert ("trend" in figures, "cohorts" in figures) == (is_dated, is_dated)
    assert ("timeline" in figures, "segments" in figures) == (is_dated, is_dated)
    assert ("what-if" in figures) == (not build.marts("from churn_what_if").empty)
    has_campaign = not build.marts("from churn_campaign_results").empty
    assert ("campaign" in report.ids("section")) == has_campaign
    assert {"search", "monitoring"}.isdisjoint(report.ids("section, figure"))


@pytest.mark.parametrize(
    ("auc_low", "gain_low", "gain_high", "verdict"),
    [
        (0.7, 0.01, 0.05, "Better than a simple rule"),
        (0.7, -0.01, 0.05, "No better than a simple rule"),
        (0.7, -0.05, -0.01, "Worse than a simple rule"),
        (0.49, 0.01, 0.05, "No better than chance"),
        ("null", "null", "null", "Too few test customers to tell"),
    ],
)
@pytest.mark.usefixtures("first_screen_only")
def test_the_verdict_follows_the_paired_interval(
    redrawn, table_build, auc_low, gain_low, gain_high, verdict
):
    page = redrawn(
        table_build,
        f"""
        update churn_metrics set roc_auc_low = {auc_low};
        update churn_rule_comparison
        set roc_auc_gain_low = {gain_low}, roc_auc_gain_high = {gain_high}
        """,
    )
    assert f">{verdict}<" in page.read_text()


@pytest.mark.usefixtures("first_screen_only")
def test_a_gate_that_warns_is_not_reported_as_passed(redrawn, table_build):
    sql = "update churn_checks set status = if(check_name = 'leak_screen', 'warn', 'pass')"
    page = redrawn(table_build, sql).read_text()
    assert "2 of 3 passed without a warning" in page
    assert "from these checks: leak screen" in page


@pytest.mark.usefixtures("first_screen_only")
def test_it_cautions_where_most_churners_come_back_anyway(redrawn, table_build):
    page = redrawn(table_build, "update churn_run set unaided_return_share = 0.87").read_text()
    assert "87% of past churners came back unaided. Churn may cost you less" in page


def test_users_text_stays_text(browser, tmp_path):
    table = labelled_table(600).rename(columns={"Contract": FEATURE})
    table["customer_id"] = "=1+1" + SCRIPT + table["customer_id"]
    table[FEATURE] = table[FEATURE].replace({"monthly": SCRIPT, "yearly": "=1+1"})
    build = dbt(tmp_path, {"churn_table": saved(table, tmp_path / "table.parquet")}).check()

    report = show(browser, build.output / "report.html")
    assert (report.errors, report.requests) == ([], [])
    assert report.page.locator("script, img").count() == 1
    listed = build.marts("from churn_shortlist order by priority limit 10")
    assert report.column("top", "Customer") == list(listed["customer_id"])
    assert f"{FEATURE} is {SCRIPT}" in report.text("#top")
    assert {FEATURE, SCRIPT, "=1+1"} <= set(report.page.locator("svg text").all_text_contents())
    report.page.locator("#summary .chart").hover()
    assert (report.errors, report.page.locator("script, img").count()) == ([], 1)
    assert report.too_wide(PHONE) == []
    assert "Glyph" not in build.log


def test_neither_many_customers_nor_long_text_swell_the_page(redrawn, table_build):
    random = "churn_probability * random() as churn_probability, 999 * random() as customer_value"
    changes = {"scores": random, "shortlist": f"{random}, md5(random()::text) as reason_1"}
    multiplied = "".join(
        f"""
        insert into churn_{mart}
        select churn_{mart}.* replace (md5(customer_id || range) as customer_id, {change})
        from churn_{mart}, range(300);
        """
        for mart, change in (changes | {"uplift": "offer as offer"}).items()
    )
    long_text = """
        update churn_run set customers_listed = (select count(*) from churn_shortlist);
        update churn_checks set message = repeat('<', 1000000);
        update churn_shortlist set reason_2 = repeat('<', 10000) where priority = 1
    """
    page = redrawn(table_build, multiplied + long_text)
    assert page.stat().st_size < 3_000_000
    assert "To keep this page small, it holds only the first" in page.read_text()


def test_the_image_has_three_drawn_panels(events_build):
    with Image.open(events_build.output / "evaluation.png") as image:
        pixels = np.asarray(image.convert("RGB"), dtype=int)
    assert pixels.shape == (768, 1920, 3)
    is_blue = pixels[:600, :, 2] - pixels[:600, :, 0] > 80
    assert all(panel.sum() > 500 for panel in np.array_split(is_blue, 3, axis=1))
