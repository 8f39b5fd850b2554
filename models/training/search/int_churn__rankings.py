from typing import Any

from churn_ml.steps.search import rank


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return rank(
        dbt.ref("churn", "int_churn__search_plan"),
        dbt.ref("churn", "int_churn__model_rows"),
        dbt.ref("churn", "int_churn__first_pass"),
    )
