from typing import Any

from churn_ml.steps.explaining import sample_contributions


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return sample_contributions(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__model_rows"),
    )
