from typing import Any

from churn_ml.steps.publishing import record_and_publish


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return record_and_publish(
        session,
        dbt.ref("churn", "int_churn__settings"),
        dbt.ref("churn", "int_churn__all_findings"),
        dbt.ref("churn", "int_churn__recording"),
        dbt.ref("churn", "int_churn__new_entry"),
        dbt.ref("churn", "int_churn__publication"),
    )
