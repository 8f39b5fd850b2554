from typing import Any

from churn_ml.steps.revenue import forecast_held_out


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return forecast_held_out(
        dbt.ref("churn", "int_churn__revenue_models"),
        dbt.ref("churn", "int_churn__revenue_rows"),
        dbt.ref("churn", "int_churn__model_rows"),
    )
