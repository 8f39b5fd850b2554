from typing import Any

from churn_ml.steps.gates import refuse_if_failed
from churn_ml.steps.publishing import publish_marts
from churn_ml.steps.record import record_if_new


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("churn", "int_churn__settings")
    refuse_if_failed(dbt.ref("churn", "int_churn__findings"), "publish")
    # Recorded first: a list that reached the CRM and not the record could never be measured.
    record_if_new(
        settings, dbt.ref("churn", "int_churn__recording"), dbt.ref("churn", "int_churn__new_entry")
    )
    return publish_marts(session, settings, dbt.ref("churn", "int_churn__mart_columns"))
