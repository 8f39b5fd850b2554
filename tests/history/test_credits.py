"""Credit lines: discounts, refunds and prorations, judged at 2024-03-01."""

import numpy as np
import pandas as pd
import pytest

from support import billing_oracle
from support.billing import DAY, LATER, RULES, SNAPSHOT, by_customer, examples, rows_of

MONTH, YEAR = ("2024-02-10", "2024-03-10"), ("2023-03-20", "2024-03-20")
MARCH = ("2024-03-10", "2024-04-10")


def test_discounts_and_refunds(billing_build):
    found = by_customer(
        billing_build,
        ("coupon", *MONTH, "pro", 30),
        ("coupon", *MONTH, "storage", 4),
        ("coupon", *MONTH, "coupon", -5),
        ("refunded", *MONTH, "pro", 30),
        ("refunded", *MONTH, "pro", -30),
        *(
            ("reissued", *MONTH, "pro", it, None, None, None, f"{n}")
            for n, it in enumerate([30, -30] * 2 + [30])
        ),
        ("other subscription", *MONTH, "pro", 30, "a"),
        ("other subscription", *MONTH, "pro", -30, "b"),
        ("one-off", *MONTH, "pro", 30),
        ("one-off", "2024-02-20", "2024-02-20", "pro", -30),
        ("coupon over", *YEAR, "pro", 30),
        ("coupon over", "2023-06-01", "2023-09-01", "coupon", -5),
        ("free month", *YEAR, "pro", 30),
        ("free month", *MONTH, "pro", -30),
    )

    assert found["monthly_amount"].to_dict() == {
        "coupon": 29,
        "reissued": 30,
        "other subscription": 30,
        "one-off": 30,
        "coupon over": 30,
        "free month": 30,
    }
    assert found.loc["coupon", ["open_subscriptions", "unpaid_periods"]].tolist() == [2, 0]
    assert found.loc["coupon over", "days_since_renewal"] == 347
    assert not found[["upgrades", "downgrades"]].any(axis=None)


@pytest.mark.parametrize("amount", [-30, round(-30 * 26 / 31, 2)])
def test_a_credit_for_unused_time_ends_the_subscription(billing_build, amount):
    credit = ("2024-03-15", MARCH[1], "pro", amount, None, None, None)
    found = by_customer(
        billing_build,
        *((name, *period, "pro", 30) for name in "ABC" for period in (MONTH, MARCH)),
        ("A", *credit),
        ("B", *credit, "paused"),
        ("C", "2024-03-15", MARCH[1], "pro", -5),
    )

    assert found["churned"].to_dict() == {"A": True, "B": False, "C": False}
    assert len(found.drop(columns="churned").drop_duplicates()) == 1


def test_a_change_in_mid_period_keeps_the_renewal_date(billing_build):
    row = by_customer(
        billing_build,
        ("X", *YEAR, "basic", 10, "x", 12),
        ("X", "2023-09-19", YEAR[1], "basic", -5, "x", 12),
        ("X", "2023-09-19", YEAR[1], "pro", 15, "x", 12),
    ).loc["X"]
    expected = {
        "subscription_plan": "pro",
        "monthly_amount": 30,
        "open_subscriptions": 1,
        "plan_changes": 1,
        "upgrades": 1,
        "days_since_renewal": 347,
        "days_to_renewal": 19,
        "is_due": True,
    }

    assert row[list(expected)].to_dict() == expected


def invoiced(random, name, is_prorated):
    """Pairs of a true row and the lines that bill it: plans change and end in mid-period."""
    id = random.choice([None, name])
    start, plans = SNAPSHOT - int(random.integers(1, 120)) * DAY, {"a": 300, "b": 600, "c": 900}
    plan = "a"
    while start < pd.Timestamp(LATER):
        end = start + 30 * DAY
        changes = sorted(random.choice(range(1, 30), random.choice(3, p=[0.6, 0.3, 0.1]), False))
        for first, last in zip([0, *changes], [*changes, 30], strict=True):
            begun, ended = start + first * DAY, start + last * DAY
            charged, credited = ((30 - it) / 30 if is_prorated else 1 for it in (first, last))
            lines = [(name, begun, end, plan, round(plans[plan] * charged, 2), id)]
            if last < 30:
                lines.append((name, ended, end, plan, -round(plans[plan] * credited, 2), id))
            yield (name, begun, ended, plan, plans[plan], id), lines
            if last < 30:
                if random.random() < 0.25:
                    return
                plan = random.choice([it for it in plans if it != plan])
        start = end


@pytest.fixture(scope="module")
def drawn():
    random = np.random.default_rng(0)
    pairs = [pair for n in range(300) for pair in invoiced(random, f"c{n}", n % 2)]
    return rows_of(*(row for row, _ in pairs)), rows_of(*(it for _, of in pairs for it in of))


def test_invoice_lines_read_as_the_rows_that_they_stand_for(billing_build, drawn):
    true_rows, lines = drawn
    expected = billing_oracle.examples(true_rows, SNAPSHOT, LATER, **RULES)
    # The true rows do not say where a period began.
    terms = ["days_since_renewal", "months_per_term", "days_to_renewal", "is_due"]
    found = examples(billing_build, lines)
    first_days = found["customer_id"].map(lines.groupby("customer_id")["started_at"].min())

    billing_oracle.assert_same(found, expected.drop(columns=terms))
    assert expected["churned"].sum() > 10
    assert (found["days_since_renewal"] == ((SNAPSHOT - first_days).dt.days - 1) % 30 + 1).all()


def test_no_later_line_changes_a_feature(billing_build, drawn):
    """The replay starts from rows that are already netted, so it cannot check this."""
    _, lines = drawn
    whole, known = (
        examples(billing_build, rows).drop(columns="churned").set_index("customer_id").sort_index()
        for rows in (lines, lines[lines["started_at"] < SNAPSHOT])
    )

    pd.testing.assert_frame_equal(whole, known)
