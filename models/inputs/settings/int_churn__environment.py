from typing import Any

from churn_ml.steps.environment import load_libraries, versions


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    dbt.ref("churn", "int_churn__library")
    load_libraries()
    return versions()
