from typing import Any

from churn_ml.steps.training import train


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return train(
        dbt.ref("churn", "int_churn__settings"),
        dbt.ref("churn", "int_churn__findings"),
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__model_rows"),
        dbt.ref("churn", "int_churn__finalists"),
    )
