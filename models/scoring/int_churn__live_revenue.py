from typing import Any

from churn_ml.steps.revenue import forecast


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return forecast(
        dbt.ref("churn", "int_churn__revenue_models"),
        dbt.ref("churn", "int_churn__live_rows"),
    )
