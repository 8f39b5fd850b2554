from typing import Any

from churn_ml.steps.record import read_listings


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("churn", "int_churn__library")
    return read_listings(dbt.ref("churn", "int_churn__settings"))
