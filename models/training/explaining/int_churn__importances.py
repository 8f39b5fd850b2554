from typing import Any

from churn_ml.steps.explaining import measure_importance


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return measure_importance(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__model_rows"),
    )
