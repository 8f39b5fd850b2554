from typing import Any

from churn_ml.steps.monitoring import sample_reference


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return sample_reference(
        dbt.ref("churn", "int_churn__settings"),
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__model_rows"),
    )
