from typing import Any

from churn_ml.steps.explaining import profile_training_rows


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return profile_training_rows(
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__model_rows"),
    )
