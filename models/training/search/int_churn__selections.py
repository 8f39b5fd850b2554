from typing import Any

from churn_ml.steps.search import select_features


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return select_features(
        dbt.ref("churn", "int_churn__search_plan"),
        dbt.ref("churn", "int_churn__model_rows"),
        dbt.ref("churn", "int_churn__first_pass"),
        dbt.ref("churn", "int_churn__rankings"),
    )
