"""The list's own SQL on chosen options, against an exact solver and its recorded chances."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from support.offers import BUDGET
from support.sandbox import Sandbox

NAMES = ["email", "call", "voucher"]


def options_of(customers, seed, cost_scale=1.0, kinds=None):
    """With `kinds`, there are only so many different customers."""
    random = np.random.default_rng(seed)
    shape = (kinds or customers, len(NAMES))
    values = random.lognormal(3.5, 0.7, shape[0])[:, None]
    gains = values * [0.1, 0.5, 0.7] * random.uniform(0.3, 1.5, shape)
    costs = np.array([0.3, 5, 0]) + [0, 0, 0.25] * values * random.uniform(0.5, 1.5, (shape[0], 1))
    same = np.arange(customers) % shape[0]
    ids = np.repeat([f"c{number}" for number in range(customers)], len(NAMES))
    options = pd.DataFrame({"customer_id": ids, "offer": NAMES * customers, "split": "live"})
    profits = (gains - costs)[same].ravel() * cost_scale
    return options.assign(
        offer_number=[1, 2, 3] * customers,
        sort_key=np.repeat([random.bytes(16).hex() for _ in range(customers)], len(NAMES)),
        expected_cost=costs[same].ravel() * cost_scale,
        expected_profit=profits,
        benefit=profits,
        is_worth_contacting=profits > 0,
        churn_reduction=0.1,
    )


@pytest.fixture
def listed(offers_build):
    def run(options, capacity, control_share=0.0, day="2024-03-01"):
        options = options.assign(snapshot_date=pd.Timestamp(day))
        best = options.sort_values("benefit", ascending=False).drop_duplicates("customer_id")
        sandbox = Sandbox(
            offers_build,
            int_churn__offer_options=options,
            int_churn__priced_scores=best.assign(money_rank=range(len(best)), capacity=capacity),
            int_churn__offers=[{"offer": name, "json_name": f'"{name}"'} for name in NAMES],
            int_churn__recording=[{"record_status": "new", "control_share": control_share}],
            int_churn__kept_off=[],
        )
        return sandbox.read("int_churn__listed")

    return run


def most_profit(options, capacity):
    one_each = sparse.kron(sparse.eye(len(options) // len(NAMES)), np.ones(len(NAMES)))
    limits = [
        LinearConstraint(one_each, ub=1),
        LinearConstraint(np.ones(len(options)), ub=capacity),
        LinearConstraint(options["expected_cost"].to_numpy(), ub=BUDGET),
    ]
    solved = milp(
        -options["expected_profit"].to_numpy(),
        constraints=limits,
        integrality=1,
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 1e-3},
    )
    # The solver's proven bound, which no allocation can beat.
    return -solved.mip_dual_bound


@pytest.mark.parametrize("kinds", [None, 1, 4])
@pytest.mark.parametrize(
    ("customers", "capacity", "cost_scale"),
    [(300, 300, 1), (300, 100, 1), (300, 40, 1), (300, 30, 0.01), (60, 20, 3), (100, 12, 3)],
)
def test_the_allocation_is_within_a_hundredth_of_the_best(
    listed, customers, capacity, cost_scale, kinds
):
    options = options_of(customers, customers + capacity, cost_scale, kinds)
    chosen = listed(options, capacity)
    share = chosen["expected_profit"].sum() / most_profit(options, capacity)
    print(f"{share:.4f} of the best profit")

    assert chosen["customer_id"].is_unique
    assert len(chosen) <= capacity
    assert chosen["expected_cost"].sum() <= BUDGET + 1e-6
    assert share >= 0.99


@pytest.mark.parametrize("cost_scale", [0.2, 2, 30, 5000])
def test_no_draw_goes_over_budget_or_capacity(listed, cost_scale):
    for day in pd.date_range("2024-03-01", periods=4):
        chosen = listed(options_of(300, 1, cost_scale), 120, 0.2, day)
        contacts = chosen[chosen["arm"] == "contact"]
        assert contacts["expected_cost"].sum() <= BUDGET + 1e-6
        assert len(contacts) <= 120


def test_arms_come_up_as_often_as_their_recorded_chances_say(listed):
    chosen = listed(options_of(8000, 2, cost_scale=0.02), 5000, control_share=0.2)
    chances = pd.DataFrame(list(map(json.loads, chosen["offer_chances"]))).fillna(0)
    chances["control"] = 0.2
    surprises = pd.get_dummies(chosen["offer"].fillna("control"))[chances.columns] - chances

    assert list(chances.sum(axis=1)) == pytest.approx([1] * len(chosen))
    assert (chances.min(axis=1) >= 0.008 - 1e-9).mean() > 0.99
    for is_planned in (chances > 0.5, chances < 0.5):
        errors = np.sqrt((chances * (1 - chances) * is_planned).sum())
        assert ((surprises * is_planned).sum().abs() <= 3.5 * errors).all()
    assert chosen.loc[chosen["arm"] == "contact", "expected_cost"].sum() > 0.97 * BUDGET


def test_dear_offers_drawn_in_place_of_cheap_ones_leave_most_of_the_budget(listed):
    options = options_of(8000, 4, cost_scale=0.2)
    options["is_worth_contacting"] &= options["offer"] == "email"
    contacts = listed(options, 8000, control_share=0.2).query("arm == 'contact'")
    spent = contacts.groupby("offer")["expected_cost"].sum()

    assert set(spent.index) == set(NAMES)
    assert spent["email"] > 0.55 * spent.sum()


def test_an_offer_that_would_drive_someone_away_has_no_chance_of_reaching_them(listed):
    options = options_of(400, 3, cost_scale=0.01)
    is_harmful = options["offer"] == "call"
    options.loc[is_harmful, ["churn_reduction", "is_worth_contacting"]] = -0.01, False
    chosen = listed(options, 400, control_share=0.3)

    assert set(chosen["offer"].dropna()) == {"email", "voucher"}
    assert not chosen["offer_chances"].str.contains("call").any()
