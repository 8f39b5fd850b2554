"""Churn by cancellation. The hand-made rows are judged at 2024-03-01, with a horizon of 30 days."""

import numpy as np
import pandas as pd
import pytest

from support.builds import dbt
from support.logs import AS_OF, saved
from support.sandbox import Sandbox, snapshot_on

COLUMNS = ["customer_id", "started_at", "ended_at", "plan", "monthly_amount"]


def billing_rows(customers=900):
    """Monthly rows. Basic plans are cancelled sooner, and some customers upgrade."""
    random = np.random.default_rng(0)
    rows = []
    for customer in range(customers):
        start = pd.Timestamp("2023-04-01") + pd.Timedelta(days=random.integers(360))
        plan = random.choice(["basic", "pro"])
        while start < pd.Timestamp(AS_OF):
            end = start + pd.Timedelta(days=29)
            rows.append((f"s{customer}", start, end, plan, 10 if plan == "basic" else 30))
            if random.random() < (0.3 if plan == "basic" else 0.05):
                break
            start, plan = end + pd.Timedelta(days=1), "pro" if random.random() < 0.1 else plan
    return pd.DataFrame(rows, columns=COLUMNS)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("subscriptions")
    path = saved(billing_rows(), folder / "billing.csv")
    return dbt(folder, {"churn_subscriptions": path, "churn_as_of": AS_OF}).check()


@pytest.fixture
def examples(build):
    def of(*rows):
        sandbox = Sandbox(
            build,
            base_churn__subscriptions=[dict(zip(COLUMNS, row, strict=False)) for row in rows],
            int_churn__coverage=[{"first_date": "2023-01-01", "as_of_date": "2024-06-01"}],
            int_churn__calendar=snapshot_on("2024-03-01"),
        )
        return sandbox.read("churn_examples").set_index("customer_id")

    return of


def test_billing_rows_alone_give_a_shortlist(build):
    tested = build.one("from churn_metrics where is_champion and split = 'test'")
    scores = build.marts("from churn_scores")

    assert tested["roc_auc"] > 0.65
    assert set(scores["customer_value"]) == {120, 360}
    assert len(build.marts("from churn_shortlist")) > 20


def test_labels_agree_with_each_customers_last_row(build):
    examples = build.warehouse("from churn_examples where split in ('train', 'validation')")
    left_at = examples["customer_id"].map(billing_rows().groupby("customer_id")["ended_at"].max())

    assert examples["churned"].tolist() == list(
        left_at <= examples["snapshot_date"] + pd.Timedelta(days=30)
    )


def test_no_feature_reveals_an_end_after_the_snapshot(examples):
    rows = examples(
        ("leaves", "2024-01-01", "2024-03-10", "pro", 30), ("stays", "2024-01-01", None, "pro", 30)
    )

    assert rows["churned"].to_dict() == {"leaves": True, "stays": False}
    assert len(rows.drop(columns="churned").drop_duplicates()) == 1


def test_a_plan_change_or_a_days_gap_is_not_churn(examples):
    rows = examples(
        ("changes", "2024-01-01", "2024-03-10", "basic", 10),
        ("changes", "2024-03-10", None, "pro", 30),
        ("renews", "2024-01-01", "2024-03-31", "pro", 30),
        ("renews", "2024-04-01", None, "pro", 30),
        ("pauses", "2024-01-01", "2024-03-30", "pro", 30),
        ("pauses", "2024-04-02", None, "pro", 30),
        ("gone", "2024-01-01", "2024-02-20", "pro", 30),
    )

    assert rows["churned"].to_dict() == {"changes": False, "renews": False, "pauses": True}
    assert rows.loc["changes", ["subscription_plan", "upgrades"]].tolist() == ["basic", 0]


def test_earlier_upgrades_and_lapses_are_features(examples):
    row = examples(
        ("X", "2023-06-01", "2023-09-01", "basic", 10),
        ("X", "2024-01-01", "2024-02-01", "basic", 10),
        ("X", "2024-02-01", None, "pro", 30),
    ).loc["X"]
    expected = {
        "tenure_days": 274,
        "days_subscribed_unbroken": 60,
        "earlier_lapses": 1,
        "upgrades": 1,
        "days_since_plan_change": 29,
        "monthly_amount": 30,
    }

    assert row[list(expected)].to_dict() == expected
