"""The results mart, against formulas worked apart from it and against a planted truth."""

import numpy as np
import pandas as pd
import pytest

from support.builds import dbt
from support.logs import saved
from support.sandbox import Sandbox

VALUE, OFFER, CONTACT, DEMO_MARGIN = 200, 10, 1, 0.6
RESULTS_ONLY = ("build", "--select", "+churn_campaign_results", "+gate_churn__experiment")


@pytest.fixture(scope="module")
def results(demo_build):
    """Runs the mart's own compiled SQL on a trial. The contact arm comes first."""
    sandbox = Sandbox(demo_build, int_churn__trial=[])
    effects, mart = map(
        sandbox.compiled.get, ["int_churn__trial_effects", "churn_campaign_results"]
    )

    def run(listings, **terms):
        given = {"source": "record", "control_share": 0.5, "wait_days": 28, "days_left": 0}
        given |= {"offer_cost": OFFER, "contact_cost": CONTACT} | terms
        arms = np.where(listings["is_control"], "control", "contact")
        sandbox.connection.register("given", listings.assign(arm=arms, **given))
        sandbox.connection.execute("truncate int_churn__trial")
        sandbox.connection.execute("insert into int_churn__trial by name from given")
        sandbox.connection.execute(f"create or replace table int_churn__trial_effects as {effects}")
        rows = sandbox.connection.execute(f"from ({mart}) order by is_control").df()
        return rows.to_dict("records")

    return run


def counted(*groups):
    """Listings from (list age, is control, how many, how many of them stayed)."""
    rows = [
        {"list_age_days": age, "is_control": is_control, "retained": number < stayed}
        for age, is_control, size, stayed in groups
        for number in range(size)
    ]
    return pd.DataFrame(rows).assign(customer_key=lambda frame: frame.index.astype(str))


def simulated(seed, save_rate):
    """Eight lists from one pool. Customers differ lastingly in risk, and weeks in everyone's."""
    random = np.random.default_rng(seed)
    pool, size, weeks = 500, 250, 8
    customers = np.concatenate([random.choice(pool, size, replace=False) for _ in range(weeks)])
    week = np.repeat(np.arange(weeks), size)
    season = np.linspace(0.5, 1, weeks)[week]
    # Whether an offer can save someone is lasting too, which ties their listings together.
    would_churn = random.random(len(week)) < random.beta(0.5, 0.5, pool)[customers] * season
    is_savable = (random.random(pool) < save_rate)[customers]
    is_control = random.random(len(week)) < 0.2
    return pd.DataFrame(
        {
            "customer_key": customers.astype(str),
            "list_age_days": 7 * week,
            "is_control": is_control,
            "retained": ~would_churn | (is_savable & ~is_control),
            "customer_value": random.gamma(2, VALUE / 2, pool)[customers],
        }
    )


@pytest.mark.parametrize("save_rate", [0, 0.3])
def test_the_intervals_cover_a_planted_effect_95_times_in_100(results, save_rate):
    churn = 0.5 * 0.75
    profit = churn * save_rate * (VALUE - OFFER) - (1 - churn) * OFFER - CONTACT
    runs = pd.DataFrame(
        results(simulated(seed, save_rate), control_share=0.2)[0] for seed in range(300)
    )

    truths = {"retention_gain": churn * save_rate, "incremental_profit": profit * runs["customers"]}
    for name, truth in truths.items():
        covered = ((runs[f"{name}_low"] <= truth) & (truth <= runs[f"{name}_high"])).mean()
        print(f"{name} at a save rate of {save_rate}: covered in {covered:.1%}")
        assert 0.92 <= covered <= 0.98
    assert runs["measured_save_rate"].mean() == pytest.approx(save_rate, abs=0.015)


def test_one_list_gives_the_textbook_figures(results):
    trial = counted((28, False, 900, 720), (28, True, 100, 60))
    contact, control = results(
        trial, customer_value=VALUE, control_share=0.1, assumed_save_rate=0.3
    )
    margin = 1.96 * np.sqrt(0.8 * 0.2 / 899 + 0.6 * 0.4 / 99)

    assert (contact["retention_rate"], control["retention_rate"]) == pytest.approx((0.8, 0.6))
    assert contact["retention_gain_low"] == pytest.approx(0.2 - margin, abs=0.002)
    assert contact["measured_save_rate"] == pytest.approx(0.5)
    assert contact["incremental_profit"] == pytest.approx(180 * VALUE - 720 * OFFER - 900 * CONTACT)
    assert contact["break_even_save_rate"] == pytest.approx(7 / (0.4 * 190))
    assert (contact["verdict"], contact["profit_basis"]) == ("projected to pay", "projected")
    assert pd.isna(contact["more_customers_needed"])


def spending(seed, gain, size=1500):
    """One list of skewed spenders, of whose later spend the earlier explains a part."""
    random = np.random.default_rng(seed)
    pace, basket = random.gamma(1.5, 2, size), random.lognormal(3.5, 0.8, size)
    is_control = random.random(size) < 0.2
    trial = pd.DataFrame({"is_control": is_control, "list_age_days": 91, "is_revenue_final": True})
    orders = 0
    for days, more in ((30, 30), (90, 60), (365, 275)):
        orders += random.poisson(pace * more / 90)
        trial[f"usual_revenue_{days}"] = basket * orders * 90 / days
    spent = basket * random.poisson(pace)
    return trial.assign(
        customer_key=trial.index.astype(str),
        retained=spent > 0,
        revenue=spent + gain * ~is_control,
        paid=~is_control * (CONTACT + OFFER * (spent > 0)),
    )


@pytest.mark.parametrize("gain", [0, 40])
def test_observed_profit_is_covered_and_earlier_spend_narrows_it(results, gain):
    covered, narrowing = [], []
    for seed in range(150):
        trial = spending(seed, gain)
        contact, _ = results(trial, control_share=0.2)
        low, high = (contact[f"incremental_profit_{end}"] for end in ("low", "high"))
        truth = DEMO_MARGIN * gain * contact["customers"] - trial["paid"].sum()
        plain_error = np.hypot(*trial.groupby("is_control")["revenue"].sem())
        covered.append(low <= truth <= high)
        narrowing.append((contact["revenue_gain_high"] - contact["revenue_gain"]) / plain_error)

    assert 0.92 <= np.mean(covered) <= 0.99
    assert np.mean(narrowing) < 0.8 * 1.96


def test_the_revenue_gain_is_the_arm_of_a_regression_on_earlier_spend(results):
    trial = spending(0, gain=40)
    design = trial.filter(like="usual_").assign(one=1, arm=~trial["is_control"])
    expected = np.linalg.lstsq(design.to_numpy(float), trial["revenue"])[0][-1]
    assert results(trial, control_share=0.2)[0]["revenue_gain"] == pytest.approx(expected)


def test_a_few_controls_who_happened_not_to_spend_give_no_verdict(results):
    trial = counted((28, False, 1900, 60), (28, True, 40, 0))
    trial = trial.assign(revenue=100.0 * trial["retained"], paid=0, is_revenue_final=True)
    assert results(trial, control_share=0.02)[0]["verdict"] == "no verdict yet"


@pytest.mark.parametrize(
    ("is_final", "verdict"), [(True, "loses money"), (False, "not paid back yet")]
)
def test_small_orders_are_not_customers_saved(results, is_final, verdict):
    trial = counted((28, False, 400, 170), (28, True, 400, 0))
    trial["revenue"] = 5.0 * trial["retained"]
    trial["paid"] = ~trial["is_control"] * (CONTACT + OFFER * trial["retained"])
    contact, _ = results(trial, customer_value=900, is_revenue_final=is_final)

    assert contact["incremental_profit"] == pytest.approx(170 * 5 * DEMO_MARGIN - 2100)
    assert (contact["verdict"], contact["profit_basis"]) == (verdict, "observed")


def test_weeks_that_differ_in_risk_and_in_arms_make_no_false_gain(results):
    safe_week = [(35, False, 900, 810), (35, True, 100, 90)]
    risky_week = [(28, False, 100, 20), (28, True, 900, 180)]
    contact, _ = results(counted(*safe_week, *risky_week, (42, False, 50, 50)))

    assert contact["retention_gain"] == pytest.approx(0, abs=1e-12)
    assert pd.isna(contact["incremental_profit"])


def test_the_same_customers_listed_again_are_no_new_evidence(results):
    once = counted((28, False, 500, 400), (28, True, 500, 350))
    again = pd.concat([once, once.assign(list_age_days=56)])
    low = results(once)[0]["retention_gain_low"]
    assert results(again)[0]["retention_gain_low"] == pytest.approx(low, abs=2e-4)


def test_a_handful_of_controls_who_all_stayed_gives_no_verdict(results):
    contact, _ = results(counted((28, False, 200, 180), (28, True, 10, 10)), control_share=0.05)
    assert contact["verdict"] == "no verdict yet"


def test_arms_of_the_wrong_sizes_give_no_verdict(results):
    contact, _ = results(counted((28, False, 950, 900), (28, True, 50, 10)), control_share=0.1)
    assert not contact["has_planned_sizes"]
    assert contact["verdict"] == "arms are off plan"


def test_without_a_verdict_it_says_how_much_more_it_needs(results):
    contact, _ = results(
        counted((28, False, 200, 126), (28, True, 200, 120)), assumed_save_rate=0.2
    )
    needed = 2 * 2.8**2 * (0.63 * 0.37 + 0.6 * 0.4) / (0.2 * 0.4) ** 2

    assert contact["verdict"] == "no verdict yet"
    assert contact["more_customers_needed"] == pytest.approx(needed - 400, rel=0.03)
    assert contact["more_weeks_needed"] == 2 + 4


def test_the_weeks_needed_allow_for_the_cooldown(results):
    trial = counted((28, False, 200, 126), (28, True, 200, 120))
    contact, _ = results(trial, assumed_save_rate=0.2, most_weekly_listings=50)

    assert contact["more_weeks_needed"] == 4 + np.ceil(contact["more_customers_needed"] / 50)


def test_before_a_window_closes_there_is_a_plan_and_no_result(campaign):
    contact = campaign.first.one("from churn_campaign_results where arm = 'contact'")

    assert (contact["customers"], contact["customers_pending"]) == (0, 40)
    assert pd.isna(contact["retention_gain"])
    assert contact["more_customers_needed"] > 0
    assert contact["more_weeks_needed"] >= 2


def test_a_recorded_campaign_is_measured_on_its_closed_weeks(campaign, recorded_outcomes):
    listed = recorded_outcomes.dropna(subset="arm")
    design = pd.get_dummies(listed["snapshot_date"]).assign(gain=listed["arm"] == "contact")
    gain = np.linalg.lstsq(design.to_numpy(float), 1.0 - listed["churned"])[0][-1]
    contact = campaign.last.one("from churn_campaign_results where arm = 'contact'")

    assert (contact["weeks"], contact["customers"], contact["customers_pending"]) == (2, 80, 80)
    assert contact["retention_gain"] == pytest.approx(gain)


def test_each_listing_has_its_revenue_and_its_cost(campaign):
    events = pd.read_parquet(campaign.settings["churn_events"])
    run = campaign.last.one("from churn_run")
    outcomes = campaign.last.marts("from churn_outcomes")
    earlier = outcomes[outcomes["snapshot_date"] < run["as_of_date"]]

    for row in earlier.itertuples():
        end = min(row.snapshot_date + pd.Timedelta(days=run["value_days"]), run["as_of_date"])
        own = events[events["customer_id"] == row.customer_id]
        spent = own.loc[own["event_at"].between(row.snapshot_date, end, "left"), "amount"]
        assert row.revenue == pytest.approx(spent.sum())
    closed = earlier.dropna(subset="retained")
    assert list(closed["cost"]) == list((closed["arm"] == "contact") * (1 + 2 * closed["retained"]))


def test_a_later_contact_within_the_revenue_window_is_a_cost_of_the_earlier_listing(campaign):
    revenue = campaign.last.warehouse("from int_churn__listing_revenue").assign(revenue_days=50)
    kept = ("int_churn__contacts", "int_churn__outcomes")
    sandbox = Sandbox(campaign.last, *kept, int_churn__listing_revenue=revenue)
    listings = sandbox.read("int_churn__listing_results")

    assert listings["later_cost"].sum() > 0
    for row in listings.itertuples():
        own = listings[listings["customer_id"] == row.customer_id]
        days_later = (own["snapshot_date"] - row.snapshot_date).dt.days
        assert row.later_cost == pytest.approx(own.loc[days_later.between(1, 49), "cost"].sum())


def test_hillstrom(public_data, tmp_path):
    settings = {
        "churn_experiment": str(public_data / "hillstrom" / "hillstrom.csv"),
        "churn_experiment_columns": {"arm": "segment", "retained": "visit", "revenue": "spend"},
        "churn_control_arm": "No E-Mail",
    }
    build = dbt(tmp_path, settings, *RESULTS_ONLY).check()
    arms = build.warehouse("from churn_campaign_results").set_index("arm")
    gain = arms.loc["Mens E-Mail", ["retention_gain", "retention_gain_low", "retention_gain_high"]]

    assert list(gain) == pytest.approx([0.0766, 0.0700, 0.0832], abs=1e-4)
    assert arms.loc["Mens E-Mail", "revenue_gain"] == pytest.approx(0.77, abs=0.005)
    assert arms["customers"].sum() == 64_000
    assert arms[["incremental_profit", "assumed_save_rate"]].isna().all(axis=None)


def test_an_experiment_without_its_control_names_its_arms(tmp_path):
    trial = pd.DataFrame({"arm": ["offer", "holdout", "offer"], "retained": ["yes", "no", None]})
    build = dbt(tmp_path, {"churn_experiment": saved(trial, tmp_path / "trial.csv")}, *RESULTS_ONLY)

    assert build.failed_gates == {"experiment"}
    assert "Its arms are: holdout, offer. Set churn_control_arm" in build.log
    assert "Left out 1 rows" in build.log


def test_an_experiments_arms_take_their_offers_terms_in_any_case(tmp_path):
    trial = pd.DataFrame({"arm": ["Control", "CONTROL", "call", "CALL", "N/A"] * 100})
    is_called = trial["arm"].str.lower() == "call"
    trial = trial.assign(retained=trial.index % 10 < 5, revenue=100 + 50 * is_called)
    settings = {
        "churn_experiment": saved(trial, tmp_path / "trial.csv"),
        "churn_margin": 0.5,
        "churn_offers": [{"name": "Call", "contact_cost": 3, "offer_cost": 8, "discount": 0.1}],
    }
    build = dbt(tmp_path, settings, *RESULTS_ONLY).check()
    arms = build.warehouse("from churn_campaign_results order by is_control")

    assert list(arms["arm"]) == ["Call", "CONTROL"]
    assert arms["incremental_profit"][0] == pytest.approx(200 * (25 - 3 - 8 / 2 - 15))
    assert "Left out 100 rows" in build.log
