from typing import Any

from churn_ml.steps.scoring import score


def model(dbt: Any, session: Any) -> Any:
    return score(
        dbt.ref("churn", "int_churn__models"),
        dbt.ref("churn", "int_churn__model_rows"),
    )
