from typing import Any

from churn_ml.steps.effects import compare_arms


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return compare_arms(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__table_arms"),
    )
