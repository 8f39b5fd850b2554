from typing import Any

from churn_ml.steps.backtest import backtest
from churn_ml.steps.gates import refuse_if_failed


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    refuse_if_failed(dbt.ref("churn", "int_churn__findings"), "backtest")
    return backtest(
        dbt.ref("churn", "int_churn__settings"),
        dbt.ref("churn", "int_churn__feature_catalog"),
        dbt.ref("churn", "int_churn__backtest_calendar"),
        dbt.ref("churn", "int_churn__backtest_rows"),
    )
