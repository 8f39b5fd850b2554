"""What a recorded date holds. Old records must keep opening: a change needs a new version."""

import pyarrow as pa
import pyarrow.compute as pc

from churn_ml.errors import ChurnError

FORMAT_VERSION = 2
VERSION_KEY = b"churn_record_format"
BUILD_KEY = b"churn_build"
SETTINGS_KEY = b"churn_settings"

# One row per scored customer. The arm, priority and reasons are null for those not listed.
FORMAT_1 = pa.schema(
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

# The terms are now those of the offer drawn or, for anyone not contacted, of their best one.
# `offer_chances` is a JSON object, by offer. With `control_share`, a listing's chances add up to 1.
SCHEMA = pa.schema(
    [
        *FORMAT_1,
        ("offer", pa.string()),
        ("offer_chances", pa.string()),
        ("discount", pa.float64()),
        ("churn_reduction", pa.float64()),
        ("expected_cost", pa.float64()),
        ("segment", pa.string()),
        ("active_days", pa.int32()),
        ("value_days", pa.int32()),
    ]
)
FORMATS = {1: FORMAT_1, 2: SCHEMA}
# The one that the cost settings describe, which is all that format 1 knew.
DEFAULT_OFFER = "default"

SCORE_COLUMNS = [
    "customer_id",
    "snapshot_date",
    "churn_probability",
    "model_id",
    "arm",
    "horizon_days",
    "late_days",
    "active_days",
    "value_days",
]


def refuse_if_newer(version: int, subject: str) -> None:
    if version > FORMAT_VERSION:
        raise ChurnError(
            f"{subject} has record format {version}, and this version of churn reads up to "
            f"{FORMAT_VERSION}. Upgrade churn."
        )


def padded(rows: pa.RecordBatch, names: list[str]) -> dict[str, pa.Array]:
    """Those columns, with nulls for any that the rows' format lacked."""
    return {
        field.name: rows[field.name].cast(field.type)
        if field.name in rows.schema.names
        else pa.nulls(len(rows), field.type)
        for field in map(SCHEMA.field, names)
    }


def upgraded(rows: pa.RecordBatch) -> pa.RecordBatch:
    """Whole rows of any format, as today's. Those of format 1 are known by having no discount."""
    columns = padded(rows, SCHEMA.names)
    is_old = columns["discount"].is_null()
    for name, implied in _implied_by_format_1(columns).items():
        columns[name] = pc.if_else(is_old, implied, columns[name])
    return pa.record_batch(columns, schema=SCHEMA)


def _implied_by_format_1(old: dict[str, pa.Array]) -> dict[str, pa.Array | float]:
    chance = pc.subtract(1.0, old["control_share"]).cast(pa.string())
    chances = pc.binary_join_element_wise(f'{{"{DEFAULT_OFFER}":', chance, "}", "")
    reduction = pc.multiply(old["churn_probability"], old["assumed_save_rate"])
    staying = pc.add(pc.subtract(1.0, old["churn_probability"]), reduction.fill_null(0.0))
    return {
        "offer": pc.if_else(pc.equal(old["arm"], "contact"), DEFAULT_OFFER, None),
        "offer_chances": pc.if_else(old["arm"].is_valid(), chances, None),
        "discount": 0.0,
        "churn_reduction": reduction,
        "expected_cost": pc.add(old["contact_cost"], pc.multiply(staying, old["offer_cost"])),
    }
