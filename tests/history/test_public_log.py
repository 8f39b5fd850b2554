"""A published log, against the labels and features that its authors' method gives."""

import pandas as pd

from support.builds import dbt

COLUMNS = ["churned", "recency_days", "tenure_days", *(f"active_days_{n}" for n in (7, 14, 30))]


def test_app_activity_equals_the_expected_rows(public_data, tmp_path):
    folder = public_data / "app_activity"
    settings = {
        "churn_events": folder / "activity.parquet",
        "churn_events_columns": {
            "customer_id": "user_id",
            "event_at": "active_date",
            "measures": ["sessions"],
        },
        "churn_customers": folder / "users.csv",
        "churn_customers_columns": {"customer_id": "user_id", "signed_up_at": "signup_date"},
        "churn_static_attributes": ["death_date", "plan"],
        "churn_as_of": "2024-05-01",
        "churn_snapshots": {
            "train": "2024-01-15",
            "validation": "2024-02-14",
            "test": "2024-03-15",
        },
    }
    build = dbt(tmp_path, settings)
    columns = ", ".join(f"{name}::int as {name}" for name in [*COLUMNS, "sessions_30"])

    def rows(customer, relation):
        return build.warehouse(
            f"select snapshot_date::date as day, {customer}::text as customer, {columns}"
            f" from {relation} where churned is not null order by all"
        )

    pd.testing.assert_frame_equal(
        rows("customer_id", "churn_examples"), rows("user_id", f"'{folder}/expected.parquet'")
    )
    # The generator's secret was offered as an attribute.
    assert set(build.warehouse("from gate_churn__leak_screen")["subject"]) == {"death_date"}
    assert build.failed_gates == {"leak_screen", "hindsight"}
