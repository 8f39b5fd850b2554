from typing import Any

from churn_ml.steps.record import read_listings


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    # The scores say where the record ends. Read later, the listings cannot lack a date of theirs.
    dbt.ref("churn", "base_churn__recorded_scores")
    return read_listings(dbt.ref("churn", "int_churn__settings"))
