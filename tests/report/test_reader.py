"""What a reader does with the page in Chromium: search, point, and try other figures."""

import shutil
import subprocess

import pytest

from churn_ml.report import calculator
from churn_ml.report.sections import shortlist
from support.browser import DESKTOP, PHONE, SMALL_PHONE, numbers, show
from support.sandbox import Sandbox

KINDS = {
    "a log": "demo_build",
    "subscriptions": "billing_build",
    "a table": "table_build",
    "a recorded week": "campaign.last",
    "a preview": "campaign.preview",
    "a full search": "search_build",
    "an empty list": "empty_build",
    "several offers": "offers_build",
}
ONE_OFFER = [kind for kind in KINDS if kind != "several offers"]


@pytest.fixture(scope="module")
def opened(request, browser):
    """The build of that kind, and its report."""
    fixture, _, step = KINDS[request.param].partition(".")
    build = request.getfixturevalue(fixture)
    build = getattr(build, step) if step else build
    report = show(browser, build.output / "report.html")
    yield build, report
    report.page.close()
    assert (report.errors, report.requests) == ([], [])


@pytest.mark.parametrize("opened", KINDS, indirect=True)
def test_nothing_overflows(opened):
    _, report = opened
    assert [report.too_wide(size) for size in (SMALL_PHONE, PHONE, DESKTOP)] == [[], [], []]


@pytest.mark.parametrize("opened", [it for it in KINDS if it != "an empty list"], indirect=True)
def test_the_last_on_the_list_is_found_with_a_breakdown_that_agrees(opened):
    build, report = opened
    last = build.one("from churn_shortlist where arm = 'contact' order by priority desc limit 1")
    own = f"where customer_id = '{last['customer_id']}'"
    reasons = build.marts(f"from churn_reasons {own} order by reason_rank")
    parts = build.marts(f"from churn_breakdowns {own} order by contribution desc, theme")

    assert report.search(f" {last['customer_id'].upper()}")[0] == last["customer_id"]
    assert report.figures("top", "Priority")[0] == last["priority"] > shortlist.SHOWN
    assert report.figures("top", "Chance of churn")[0] == pytest.approx(
        last["churn_probability"], abs=0.01
    )
    if build.one("select count(customer_value) as valued from churn_scores")["valued"]:
        value = report.figures("top", "Value at stake")[0]
        assert value == pytest.approx(last["customer_value"], abs=0.0051)
    assert report.column("top", "Why")[0].split("\n") == list(reasons["reason"])

    assert last["customer_id"] in report.text("#customer h3")
    effects = report.figures("customer", "Effect on risk")
    assert effects == pytest.approx(list(parts["contribution"]), abs=0.0051)
    told = report.page.locator("#customer td small").all_inner_texts()
    assert told == list(reasons.dropna(subset="contribution")["reason"])


@pytest.mark.parametrize("opened", KINDS, indirect=True)
def test_pointing_at_a_chart_gives_the_marts_figures(opened):
    build, report = opened
    decile = build.one(
        "from churn_deciles where is_champion and split = 'test' and decile = 3 "
        "order by snapshot_date desc limit 1"
    )
    point = build.one(
        "from churn_profit_curve where split = 'live' order by customers_contacted limit 1 offset 4"
    )

    assert report.tip("gains", 3) == pytest.approx([0.3, decile["cumulative_recall"]], abs=5.1e-4)
    assert report.tip("profit", 5) == pytest.approx(
        [point["customers_contacted"], point["expected_profit"]], abs=0.51
    )


@pytest.mark.parametrize("opened", ONE_OFFER, indirect=True)
@pytest.mark.parametrize(("rate", "offer", "contact"), [(4, 2, 1), (45, 0.5, 3)])
def test_other_figures_give_the_list_that_the_builds_own_sql_does(opened, rate, offer, contact):
    build, report = opened
    terms = {"assumed_save_rate": rate / 100, "offer_cost": offer, "contact_cost": contact}
    offers = build.warehouse("from int_churn__offers").assign(**terms)
    kept = [
        f"int_churn__{name}" for name in ("valued_scores", "kept_off", "recording", "save_worth")
    ]
    sandbox = Sandbox(build, *kept, int_churn__offers=offers, int_churn__live_effects=[])
    listed = sandbox.read("int_churn__listed", "arm = 'contact'")

    assert report.calculated(
        save_rate=rate, offer_cost=offer, contact_cost=contact
    ) == pytest.approx(
        [len(listed), listed["expected_profit"].sum(), listed["expected_cost"].sum()], abs=0.51
    )


def test_a_lower_save_rate_shortens_the_list_and_counts_those_who_would_lose(browser, table_build):
    report = show(browser, table_build.output / "report.html")
    run = table_build.one("from churn_run")
    risks = table_build.marts("from churn_shortlist")["churn_probability"]
    profits = risks * 0.05 * 190 - (1 - risks) * 10 - 1
    as_built = pytest.approx([run[it] for it in ("customers_listed", "expected_profit")], abs=0.51)

    assert report.calculated()[:2] == as_built
    assert 0 < report.calculated(save_rate=5)[0] == (profits > 0).sum() < len(risks)
    assert numbers(report.text("output[name=remark]")) == pytest.approx(
        [profits.sum(), (profits < 0).sum()], abs=0.51
    )
    assert report.calculated(save_rate=101) == []
    report.page.click("#calculator button")
    report.page.wait_for_selector("output[name=contacts]:text-matches('[0-9]')")
    assert report.calculated()[:2] == as_built


def test_with_offers_and_a_budget_it_comes_close_and_says_so(browser, offers_build):
    report = show(browser, offers_build.output / "report.html")
    run = offers_build.one("from churn_run")
    _, profit, cost = report.calculated()

    assert "comes close" in report.text("#calculator")
    assert cost <= run["budget"]
    # The build draws who gets another offer, and the page takes the average.
    assert profit == pytest.approx(run["expected_profit"], rel=0.1)


def test_a_sample_stands_in_for_a_large_base(browser, redrawn, demo_build, monkeypatch):
    whole = show(browser, demo_build.output / "report.html").calculated(save_rate=20)
    monkeypatch.setattr(calculator, "MOST_OPTIONS", 600)
    report = show(browser, redrawn(demo_build, "select 1"))

    assert "comes close" in report.text("#calculator")
    assert report.calculated(save_rate=20) == pytest.approx(whole, rel=0.03)


def test_a_touch_shows_values_on_a_phone(browser, table_build):
    report = show(browser, table_build.output / "report.html", PHONE, has_touch=True)
    decile = table_build.one("from churn_deciles where is_champion and split='test' and decile=2")

    assert report.tip("gains", 2, touch=True)[1] == pytest.approx(
        decile["cumulative_recall"], abs=5.1e-4
    )
    assert report.too_wide(PHONE) == []
    report.page.tap("h1")
    assert report.page.locator(".tip").count() == 0


def test_the_search_pages_and_finds_reasons_and_nobody(browser, demo_build):
    report = show(browser, demo_build.output / "report.html")
    listed = demo_build.marts("from churn_shortlist order by priority")
    social = listed[
        listed.filter(like="reason_").apply(lambda it: it.str.contains("social")).any(axis=1)
    ]

    report.page.click("#top .more")
    assert report.column("top", "Customer") == list(listed["customer_id"][:60])
    report.page.click(f"#top button:text-is('{listed['customer_id'][41]}')")
    assert listed["customer_id"][41] in report.text("#customer h3")
    assert report.search("is social") == list(social["customer_id"][:10]) != []
    assert report.search("no such customer") == []
    assert not report.page.is_visible("#customer")


def test_a_control_is_found_only_by_their_whole_id_and_is_marked(browser, campaign):
    report = show(browser, campaign.last.output / "report.html")
    control = campaign.last.one("from churn_shortlist where arm = 'control' limit 1")["customer_id"]

    assert report.search(control)[0] == control
    assert report.column("top", "Priority")[0] == "Control: do not contact"
    assert control not in report.search(control[1:])


def test_without_scripts_it_reads_whole_and_offers_nothing_dead(browser, demo_build):
    path = demo_build.output / "report.html"
    plain, scripted = show(browser, path, java_script_enabled=False), show(browser, path)

    for table, heading in (("top", "Why"), ("top", "Customer"), ("customer", "Effect on risk")):
        assert plain.column(table, heading) == scripted.column(table, heading) != []
    assert plain.page.locator("input:visible, button:visible").count() == 0
    assert plain.page.locator("svg:visible").count() == scripted.page.locator("svg").count()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler-utils is not installed")
@pytest.mark.parametrize("opened", ["a log", "several offers"], indirect=True)
def test_in_print_no_heading_is_stranded(opened, tmp_path):
    _, report = opened
    report.page.pdf(path=tmp_path / "report.pdf", format="A4")
    command = ["pdftotext", "-layout", tmp_path / "report.pdf", "-"]
    pages = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\f")
    headings, leads = (
        report.page.locator(f"section .opening > {part}").all_inner_texts()
        for part in ("h2", ".lead")
    )

    assert len(headings) > 5
    for heading, lead in zip(headings, leads, strict=True):
        (page,) = (it for it in pages if heading in map(str.strip, it.splitlines()))
        lines = [line.strip() for line in page.splitlines()]
        words_after = " ".join(lines[lines.index(heading) + 1 :]).split()
        assert len(words_after) - len(lead.split()) > 6
