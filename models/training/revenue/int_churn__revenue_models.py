from typing import Any

from churn_ml.steps.gates import refuse_if_failed
from churn_ml.steps.revenue import train


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    refuse_if_failed(dbt.ref("churn", "int_churn__findings"), "train")
    return train(
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__revenue_calendar"),
        dbt.ref("churn", "int_churn__revenue_rows"),
    )
