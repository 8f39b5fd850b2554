from typing import Any

from churn_ml.steps.explaining import explain_listed


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return explain_listed(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__live_rows"),
        dbt.ref("churn", "int_churn__listed_rows"),
        dbt.ref("churn", "int_churn__reason_terms"),
    )
