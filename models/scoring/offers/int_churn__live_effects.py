from typing import Any

from churn_ml.steps.effects import score


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return score(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__effect_models"),
        dbt.ref("churn", "int_churn__offers"),
        dbt.ref("churn", "int_churn__live_rows"),
    )
