from typing import Any

from churn_ml.steps.effects import train
from churn_ml.steps.gates import refuse_if_failed


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    refuse_if_failed(dbt.ref("churn", "int_churn__findings"), "train")
    return train(
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__feature_descriptions"),
        dbt.ref("churn", "int_churn__offer_trial"),
    )
