from typing import Any

from churn_ml.steps.publishing import publish_marts


def model(dbt: Any, session: Any) -> Any:
    return publish_marts(
        session,
        dbt.ref("churn", "int_churn__settings"),
        dbt.ref("churn", "int_churn__findings"),
        dbt.ref("churn", "int_churn__mart_columns"),
    )
