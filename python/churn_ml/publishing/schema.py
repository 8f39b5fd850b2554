"""What a build publishes in `churn_database_schema`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from duckdb import DuckDBPyConnection

from churn_ml.database.schema import Schema
from churn_ml.database.tables import Addition, Change, Table
from churn_ml.publishing import stored_model
from churn_ml.publishing.database import Mart
from churn_ml.publishing.stored_model import Training
from churn_ml.reading.sql import identifier
from churn_ml.record.interface import Companion, Record

CRM_LIST = "churn_crm_list"
BATCH_ROWS = 100_000
# DuckDB's types, as those that every database has. Any other is published as text.
PUBLISHED_AS = {
    **dict.fromkeys(["boolean", "date", "bigint", "timestamp"]),
    **dict.fromkeys(["tinyint", "smallint", "integer"], "integer"),
    **dict.fromkeys(["float", "double", "decimal", "hugeint"], "double"),
}


def outputs(
    warehouse: DuckDBPyConnection,
    marts: Sequence[Mart],
    training: Training,
    is_preview: bool,
    schema: Schema,
    record: Record,
) -> Companion:
    """The marts and the stored model, to go in with the record's commit."""
    copies = [_copy(warehouse, mart) for mart in marts]
    crm_list = _copy(warehouse, _crm_list(marts))
    # Like shortlist.csv, it outlasts the run: a preview must not reach the CRM.
    crm_list = replace(crm_list, table=replace(crm_list.table, is_mart=False))

    def plan() -> Change:
        # A mart that this run lacks is emptied too, or it would show another run.
        change = Change(schema.marts(), copies)
        if not (is_preview and record.dates()):
            change += Change([CRM_LIST], [crm_list])
        return change + stored_model.change(schema, warehouse, training)

    tables = [*(it.table for it in copies), crm_list.table, stored_model.PARTS]
    return Companion(tables, plan, CRM_LIST)


def _crm_list(marts: Sequence[Mart]) -> Mart:
    [shortlist] = [mart for mart in marts if mart.name == "churn_shortlist"]
    return replace(
        shortlist,
        name=CRM_LIST,
        relation=f"(from {shortlist.relation} where arm = 'contact')",
        description="One row per customer to contact, and never a control. Once a list has been "
        "recorded, previews leave this table alone.",
    )


def _copy(warehouse: DuckDBPyConnection, mart: Mart) -> Addition:
    rows = warehouse.sql(f"from {mart.relation} order by {mart.row_order}")
    values = (
        f"cast({name} as {PUBLISHED_AS.get(type.id, 'varchar') or type.id}) as {name}"
        for name, type in zip(map(identifier, rows.columns), rows.types, strict=True)
    )
    rows = rows.project(", ".join(values))
    columns = rows.limit(0).to_arrow_table().schema
    table = Table(mart.name, columns, mart.description, mart.columns, is_mart=True)
    return Addition(table, partial(rows.to_arrow_reader, BATCH_ROWS))
