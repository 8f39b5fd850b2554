from typing import Any

from churn_ml.steps.record import read_scores


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    dbt.ref("churn", "int_churn__library")
    return read_scores(dbt.ref("churn", "int_churn__settings"))
