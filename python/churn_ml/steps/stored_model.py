"""Brings the stored model back from the database, for a build that only scores."""

import json
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from churn_ml.database.schema import opened
from churn_ml.log import log
from churn_ml.publishing import stored_model
from churn_ml.publishing.stored_model import Training
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, records

RESTORED = pa.schema({"model_name": pa.string()})


@returns(RESTORED)
def restore(session: DuckDBPyConnection, restoring: Relation) -> pa.Table:
    """Every build connects here, so that a refused login stops it before any work."""
    names = []
    for build in records(restoring):
        with opened(build["database_schema"]) as schema, session.cursor() as warehouse:
            training = training_of(build)
            if not training.is_new:
                names = stored_model.restore(schema, warehouse, training.relations)
        if names:
            log.info(f"Restored the stored model from the schema {schema.name}")
    return pa.table([names], schema=RESTORED)


def training_of(build: dict[str, Any]) -> Training:
    return Training(json.loads(build["training_tables"]), is_new=not build["is_scoring_only"])
