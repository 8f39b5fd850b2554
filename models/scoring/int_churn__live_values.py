from typing import Any

from churn_ml.steps.monitoring import sample_live


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return sample_live(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__live_rows"),
    )
