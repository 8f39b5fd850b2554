"""`dbt run` skips tests, so the steps that matter read the gates' findings themselves."""

from churn_ml.errors import ChurnError
from churn_ml.steps.engine import Relation, records


def refuse_if_failed(findings: Relation, action: str) -> None:
    errors = records(findings, "severity = 'error'")
    if errors:
        listed = sorted(f"gate_churn__{row['check_name']}: {row['message']}" for row in errors)
        raise ChurnError("\n".join([f"Refusing to {action}, since a gate has failed.", *listed]))
