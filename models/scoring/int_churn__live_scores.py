from typing import Any

from churn_ml.steps.gates import refuse_if_failed
from churn_ml.steps.scoring import score


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    refuse_if_failed(dbt.ref("churn", "int_churn__findings"), "score")
    return score(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__live_rows"),
    )
