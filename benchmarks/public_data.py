"""The settings for each public data set. docs/benchmarks.md says where the files come from."""

from pathlib import Path
from typing import Any

Settings = dict[str, Any]


def real_logs(data: Path) -> dict[str, Settings]:
    logs = {
        "complete_journey": ("baskets", 30, 30, "2018-01-01"),
        "cdnow": ("orders", 180, 90, "1998-07-01"),
        "online_retail": ("invoices", 90, 60, "2011-12-09"),
    }
    return {
        name: {
            "churn_events": str(data / name / f"{file}.parquet"),
            "churn_active_days": active_days,
            "churn_horizon_days": horizon_days,
            "churn_as_of": as_of,
        }
        for name, (file, active_days, horizon_days, as_of) in logs.items()
    }


def app_activity(data: Path) -> Settings:
    return {
        "churn_events": str(data / "app_activity" / "activity.parquet"),
        "churn_events_columns": {
            "customer_id": "user_id",
            "event_at": "active_date",
            "measures": ["sessions", "events"],
        },
        "churn_customers": str(data / "app_activity" / "users.csv"),
        "churn_customers_columns": {"customer_id": "user_id", "signed_up_at": "signup_date"},
        "churn_static_attributes": ["channel", "device", "country", "plan"],
        "churn_as_of": "2024-05-01",
        "churn_snapshots": {
            "train": ["2024-01-15"],
            "validation": ["2024-02-14"],
            "test": ["2024-03-15"],
        },
    }


def s_mobile(data: Path) -> Settings:
    return {
        "churn_table": str(data / "s_mobile" / "s_mobile.parquet"),
        "churn_table_columns": {"customer_id": "customer", "churned": "churn"},
        "churn_population_rate": 0.02,
    }


def telco_workbook(data: Path) -> Settings:
    return {
        "churn_table": str(data / "telco" / "Telco_customer_churn.xlsx"),
        "churn_table_columns": {"customer_id": "CustomerID", "churned": "Churn Value"},
        "churn_exclude_features": ["Churn Reason", "Churn Score", "Churn Label"],
    }


def telco_with_leaks(data: Path) -> Settings:
    return telco_workbook(data) | {
        "churn_exclude_features": ["Churn Label"],
        "churn_allow_features": ["Churn Reason", "Churn Score"],
    }


def telco_csv(data: Path) -> Settings:
    return {
        "churn_table": str(data / "telco" / "Telco-Customer-Churn.csv"),
        "churn_table_columns": {"customer_id": "customerID", "churned": "Churn"},
    }


def hillstrom(data: Path) -> Settings:
    return {
        "churn_experiment": str(data / "hillstrom" / "hillstrom.csv"),
        "churn_experiment_columns": {"arm": "segment", "retained": "visit"},
        "churn_control_arm": "No E-Mail",
    }
