"""`dbt run` skips tests, so the steps that matter read the gates' findings themselves."""

from collections.abc import Iterable

import pyarrow as pa

from churn_ml.errors import ChurnError
from churn_ml.steps.engine import Relation, records

FINDING = pa.schema(dict.fromkeys(["severity", "subject", "message"], pa.string()))


def findings(found: Iterable[tuple[str, str, str]]) -> pa.Table:
    return pa.Table.from_pylist(
        [dict(zip(FINDING.names, one, strict=True)) for one in found], FINDING
    )


def refuse_if_failed(findings: Relation, action: str) -> None:
    errors = records(findings, "severity = 'error'")
    if errors:
        listed = sorted(f"gate_churn__{row['check_name']}: {row['message']}" for row in errors)
        raise ChurnError("\n".join([f"Refusing to {action}, since a gate has failed.", *listed]))
