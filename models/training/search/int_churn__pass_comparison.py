from typing import Any

from churn_ml.steps.search import compare_passes


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return compare_passes(
        dbt.ref("churn", "int_churn__search_plan"),
        dbt.ref("churn", "int_churn__model_rows"),
        dbt.ref("churn", "int_churn__passes"),
    )
