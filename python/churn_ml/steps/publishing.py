"""Publishes the marts, the CRM file and the metrics."""

from pathlib import Path

import pyarrow as pa

from churn_ml.log import log
from churn_ml.publishing.database import Mart
from churn_ml.publishing.output import publish
from churn_ml.steps.engine import Relation, Session, json_column, publishing, records


def publish_marts(session: Session, settings: Relation, mart_columns: Relation) -> pa.Table:
    marts: dict[str, Mart] = {}
    for row in records(mart_columns):
        mart = Mart(row["mart"], row["relation"], row["mart_description"], row["row_order"], {})
        marts.setdefault(mart.name, mart).columns[row["column_name"]] = row["column_description"]

    directory = Path(json_column(settings, "settings")["output_dir"]).expanduser()
    with publishing(session, list(marts.values())) as (warehouse, readable):
        published = publish(warehouse, readable, directory)
    for line in published.headline:
        log.info(line)
    log.info(f"Outputs in {directory.resolve()}: {', '.join(published.files)}")
    return pa.table({"path": [str(directory / name) for name in published.files]})
