from typing import Any

from churn_ml.steps.search import search_kept_features


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return search_kept_features(
        dbt.ref("churn", "int_churn__search_plan"),
        dbt.ref("churn", "int_churn__model_rows"),
        dbt.ref("churn", "int_churn__selections"),
    )
