from typing import Any

from churn_ml.steps.effects import predict_held_out


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    return predict_held_out(
        dbt.ref("churn", "int_churn__effect_models"),
        dbt.ref("churn", "int_churn__offer_trial"),
    )
