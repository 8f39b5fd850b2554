from typing import Any

from churn_ml.steps.explaining import score_what_ifs


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return score_what_ifs(
        dbt.ref("churn", "int_churn__settings"),
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__model_rows"),
        dbt.ref("churn", "int_churn__live_rows"),
    )
