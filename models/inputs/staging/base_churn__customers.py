from typing import Any

from churn_ml.steps.reading import read


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    dbt.ref("churn", "int_churn__library")
    return read(session, dbt.ref("churn", "int_churn__settings"), "churn_customers")
