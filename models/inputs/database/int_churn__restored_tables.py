from typing import Any

from churn_ml.steps.stored_model import restore


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    dbt.ref("churn", "int_churn__library")
    return restore(session, dbt.ref("churn", "int_churn__restoring"))
