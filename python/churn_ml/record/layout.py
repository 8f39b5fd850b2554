"""What a recorded date holds. Old records must keep opening: a change needs a new version."""

import pyarrow as pa

from churn_ml.errors import ChurnError

FORMAT_VERSION = 1
VERSION_KEY = b"churn_record_format"
BUILD_KEY = b"churn_build"
SETTINGS_KEY = b"churn_settings"

# One row per scored customer. The arm, priority and reasons are null for those not listed.
SCHEMA = pa.schema(
    {
        "customer_id": pa.string(),
        "snapshot_date": pa.date32(),
        "churn_probability": pa.float64(),
        "customer_value": pa.float64(),
        "is_value_vouched": pa.bool_(),
        "break_even_probability": pa.float64(),
        "expected_profit": pa.float64(),
        "model_id": pa.string(),
        "arm": pa.string(),
        "priority": pa.int64(),
        "reason_1": pa.string(),
        "reason_2": pa.string(),
        "reason_3": pa.string(),
        "horizon_days": pa.int32(),
        "late_days": pa.int32(),
        "cooldown_days": pa.int32(),
        "control_share": pa.float64(),
        "assumed_save_rate": pa.float64(),
        "offer_cost": pa.float64(),
        "contact_cost": pa.float64(),
    }
)

SCORE_COLUMNS = [
    "customer_id",
    "snapshot_date",
    "churn_probability",
    "model_id",
    "arm",
    "horizon_days",
    "late_days",
]


def refuse_if_newer(version: int, subject: str) -> None:
    if version > FORMAT_VERSION:
        raise ChurnError(
            f"{subject} has record format {version}, and this version of churn reads up to "
            f"{FORMAT_VERSION}. Upgrade churn."
        )
