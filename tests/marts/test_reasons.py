"""Reasons are true, distinct and usable: the project's own wordings, on chosen customers."""

from datetime import date

import numpy as np
import pandas as pd
import pytest
from duckdb import connect

from churn_ml.reasons.breakdown import Stakes, explained
from churn_ml.reasons.statements import Audience
from churn_ml.reasons.wording import Feature, Style, Wording
from churn_ml.steps.catalog import features_in_use

COUNT = 300
# From the safest customer to the riskiest.
PEERS = pd.DataFrame(
    {
        "recency_days": np.linspace(1, 3, COUNT).round(),
        "gap_mean_days": 3.0,
        "days_since_first_activity": 300.0,
        "active_days_total": np.linspace(90, 10, COUNT).round(),
        "active_days_30": np.linspace(12, 2, COUNT).round(),
        "active_days_90": np.linspace(36, 6, COUNT).round(),
        "active_quarters_12": np.linspace(4, 1, COUNT).round(),
        "spend_30": np.linspace(400, 20, COUNT),
        "spend_total": 2000.0,
        "return_count_30": np.repeat([0.0, 1.0], [260, 40]),
        "return_count_365": np.repeat([0.0, 1.0], [260, 40]),
        "return_recency_days": np.repeat([np.nan, 5], [260, 40]),
        "age": np.linspace(70, 20, COUNT).round(),
        "years": np.linspace(40, 0, COUNT).round(),
        "plan": np.repeat(["pro", "basic"], [200, 100]),
    }
)


@pytest.fixture(scope="module")
def catalog(shop_build):
    """The shop's orders stand in for returns, as every event type is worded alike."""
    with connect(shop_build.folder / "warehouse.duckdb", read_only=True) as warehouse:
        renamed = "select replace(columns(*), 'order', 'return') from int_churn__feature_catalog"
        built = features_in_use(warehouse.sql(renamed))
    given = Wording("{name} is {value}")
    return built | {name: Feature(name, name, name, name, given) for name in PEERS.columns[-3:]}


@pytest.fixture
def reasons(catalog):
    """reasons(raising, **figures) for an ordinary customer whose risk those features raise."""

    def tell(raising, risk=0.6, value=100, style=None, closure=None, **figures):
        row = PEERS.iloc[[COUNT // 2]].assign(
            customer_id="c", listed_risk=risk, listed_value=value, **figures
        )
        contributions = pd.DataFrame([dict(zip(raising, [1, 0.9, 0.8], strict=False))])
        audience = Audience(PEERS, np.linspace(0.05, 0.6, COUNT), style or Style(), closure)
        parts = explained(row, contributions, catalog, audience, Stakes(0.3, 100))
        return [part.reason for part in parts if part.reason and part.theme != "overall risk"]

    return tell


@pytest.mark.parametrize(
    ("feature", "figures", "reason"),
    [
        ("recency_days", {"recency_days": 24}, "last active 24 days ago (usually every 3 days)"),
        (
            "recency_days",
            {"recency_days": 24, "active_days_total": 1},
            "last active 24 days ago (typical customer: 2 days)",
        ),
        (
            "active_days_30",
            {"active_days_30": 2, "active_days_total": 92},
            "2 active days in the last 30 days (usually 10)",
        ),
        (
            "return_recency_days",
            {"return_count_30": 1, "return_recency_days": 1},
            "return: once in the last 30 days, most recently 1 day ago (most customers: none)",
        ),
        (
            "return_count_30",
            {"return_count_365": 45},
            "return: not once in the last 30 days (usually 5)",
        ),
        ("plan", {"plan": "basic"}, "plan is basic (average risk 51%, others 23%)"),
        ("age", {"age": 22}, "age is 22 (typical customer: 45)"),
    ],
)
def test_a_figure_stands_beside_their_own_usual_or_their_peers(reasons, feature, figures, reason):
    assert reasons([feature], **figures) == [reason]


@pytest.mark.parametrize(
    ("feature", "figures"),
    [
        pytest.param("recency_days", {"recency_days": 3}, id="a short silence"),
        pytest.param("recency_days", {"recency_days": 20, "gap_mean_days": 40}, id="not yet due"),
        pytest.param("active_quarters_12", {"active_quarters_12": 1}, id="beyond the log"),
        pytest.param(
            "active_days_90",
            {"active_days_90": 2, "days_since_first_activity": 20},
            id="before they came",
        ),
        pytest.param("return_recency_days", {}, id="never seen"),
        pytest.param("return_count_30", {}, id="none, as ever"),
        pytest.param("active_days_30", {"active_days_30": 25}, id="the safe side"),
        pytest.param("age", {"age": 69}, id="the side that the data finds safe"),
        pytest.param("age", {"age": 42}, id="ordinary"),
        pytest.param("age", {"age": np.nan}, id="missing"),
        pytest.param("plan", {"plan": "pro"}, id="the safer category"),
    ],
)
def test_a_poor_reason_is_not_given(reasons, feature, figures):
    assert reasons([feature], **figures) == []


def test_one_story_is_told_once(reasons):
    fading = {"active_days_30": 1, "spend_30": 10}

    assert len(reasons(["spend_30"], **fading)) == len(reasons(["years"], years=1)) == 1
    assert len(reasons(["active_days_30", "spend_30"], **fading)) == 1
    assert len(reasons(["age", "years", "plan"], age=21, years=1, plan="basic")) == 2


def test_it_says_when_value_put_someone_on_the_list(reasons):
    stake = "£4,200 at stake (typical customer: £100)"
    figures = {"value": 4200, "style": Style(currency="£"), "age": 22}

    assert reasons(["age"], risk=0.1, **figures)[0] == f"listed for their value: {stake}"
    assert reasons(["age"], risk=0.6, **figures)[1] == f"high value: {stake}"


def test_monthly_rows_speak_of_months(reasons):
    monthly = {"style": Style(period_days=30), "gap_mean_days": 30}

    assert reasons(["recency_days"], recency_days=90, **monthly) == [
        "last active 3 months ago (usually every 1 month)"
    ]
    assert reasons(["active_days_90"], active_days_90=1, active_days_total=8, **monthly) == [
        "1 active month in the last 3 months (usually 3)"
    ]


def test_a_span_that_leaves_out_a_closure_says_so(reasons):
    assert "24 days ago, closures aside" in reasons(["recency_days"], closure=9, recency_days=24)[0]
    assert "closures" not in reasons(["recency_days"], closure=90, recency_days=24)[0]


def test_dates_are_counted_back_from_the_snapshot():
    assert Style(date(2024, 3, 1)).figure(-14, "date") == "2024-03-15"


def test_everyone_listed_has_a_reason_and_silences_match_the_log(demo_build):
    listed = demo_build.marts("from churn_shortlist").set_index("customer_id")
    silent = demo_build.marts("from churn_reasons where feature = 'recency_days'")
    days = (listed["snapshot_date"] - listed["last_active_date"]).dt.days

    assert listed["reason_1"].notna().all()
    assert len(silent) > 100
    for row in silent.itertuples():
        assert row.reason.startswith(f"last active {days[row.customer_id]} days ago (")


def test_the_breakdown_adds_up_to_the_shap_values_and_holds_the_reasons(demo_build):
    compared = demo_build.marts(
        """
        from (select customer_id, sum(contribution) as parts from churn_breakdowns group by all)
        join (select customer_id, sum(contribution) as shap from churn_contributions group by all)
            using (customer_id)
        """
    )
    columns = "select customer_id, reason_rank, theme, contribution"
    told = demo_build.marts(f"{columns} from churn_reasons where contribution > 0 order by all")

    assert len(compared) > 20
    assert list(compared["parts"]) == pytest.approx(list(compared["shap"]))
    assert told.equals(
        demo_build.marts(f"{columns} from churn_breakdowns where reason_rank > 0 order by all")
    )
