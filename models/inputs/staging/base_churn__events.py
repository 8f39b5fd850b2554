from typing import Any

from churn_ml.steps.reading import read


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table", meta={"clustered_by": "customer_id"})
    dbt.ref("churn", "int_churn__library")
    return read(session, dbt.ref("churn", "int_churn__settings"), "churn_events")
