from typing import Any

from churn_ml.steps.environment import versions


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("churn", "int_churn__library")
    return versions()
