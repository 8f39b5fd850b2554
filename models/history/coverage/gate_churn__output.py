from typing import Any

from churn_ml.steps.record import check_output


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return check_output(
        dbt.ref("churn", "int_churn__settings"), dbt.ref("churn", "int_churn__recording")
    )
