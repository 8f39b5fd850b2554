"""What a build publishes in `churn_database_schema`, and whether it may."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from shlex import quote

import pyarrow as pa
from duckdb import DuckDBPyConnection

from churn_ml.database.tables import Addition, Change, Table
from churn_ml.publishing import stored_model
from churn_ml.publishing.database import Mart
from churn_ml.publishing.stored_model import Training
from churn_ml.reading.sql import identifier
from churn_ml.record import DatabaseRecord, FolderRecord
from churn_ml.record.database import Companion

CRM_LIST = "churn_crm_list"
BATCH_ROWS = 100_000
# DuckDB's types, as those that every database has. Any other is published as text.
PUBLISHED_AS = {
    **dict.fromkeys(["boolean", "date", "bigint", "timestamp"]),
    **dict.fromkeys(["tinyint", "smallint", "integer"], "integer"),
    **dict.fromkeys(["float", "double", "decimal", "hugeint"], "double"),
}


def with_outputs(
    record: DatabaseRecord,
    warehouse: DuckDBPyConnection,
    marts: Sequence[Mart],
    training: Training,
    is_preview: bool,
) -> DatabaseRecord:
    """The record, such that its commit also publishes the marts and stores the model."""
    schema = record.schema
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
    return replace(record, companion=Companion(tables, plan))


def objections_to_demo(record: DatabaseRecord) -> Iterator[str]:
    run = Table("churn_run", pa.schema({"is_demo": pa.bool_()}), "", is_mart=True)
    with record.schema.explained("read churn_run"):
        real = record.schema.read(run, ["is_demo"], "not is_demo") if record.schema.has(run) else []
        has_real_run = sum(map(len, real)) > 0
    if has_real_run or record.dates():
        yield (
            f"The schema {record.schema.name} holds a run on your own data, and no input is set, "
            "so the demo would replace it. Give your settings, or unset churn_database_schema."
        )


def objections(
    record: DatabaseRecord, folder: FolderRecord, target: str, is_recording: bool
) -> Iterator[str]:
    if left_behind := sorted({*folder.dates()} - {*record.dates()}):
        yield (
            f"{folder.place} holds a recorded list of {left_behind[-1]}, which the record in "
            f"{record.place} lacks, so controls could be contacted. Move it in: python -m "
            f"churn_ml.move_record {quote(folder.place)} {quote(record.schema.setting)}. "
            "If it is of no more use, move the folder away."
        )
    if (owner := record.last_target()) not in (None, target) and not is_recording:
        yield (
            f"The schema {record.schema.name} holds the recorded list of the target {owner}, and "
            f"this is a preview on {target}. Give this target a churn_database_schema of its own."
        )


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
