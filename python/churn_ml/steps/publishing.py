"""Records the list if asked, and publishes the marts, the CRM file, the metrics and the report."""

import json
from functools import partial

import pyarrow as pa

from churn_ml.log import log
from churn_ml.publishing.database import Mart
from churn_ml.publishing.output import publish
from churn_ml.publishing.schema import outputs
from churn_ml.record import Entry
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, Session, arrow_batches, publishing, records
from churn_ml.steps.gates import refuse_if_failed
from churn_ml.steps.record import output_of, record_of
from churn_ml.steps.stored_model import training_of

FILES = pa.schema({"path": pa.string()})


@returns(FILES)
def record_and_publish(
    session: Session,
    settings: Relation,
    findings: Relation,
    recording: Relation,
    new_entry: Relation,
    publication: Relation,
) -> pa.Table:
    marts = _marts(publication)
    if not marts:
        log.info("This command only checks the SQL, so nothing is recorded or published.")
        return FILES.empty_table()
    refuse_if_failed(findings, "publish")

    (build,), (dates,) = records(settings), records(recording)
    directory = output_of(settings)
    day, follows = dates["as_of_date"], dates["newest_recorded_date"]
    is_preview, entry = dates["record_status"] == "preview", None
    if dates["record_status"] == "new":
        rows = partial(arrow_batches, new_entry, "customer_id")
        entry = Entry(day, rows, build["build_id"], build["settings"], build["target_name"])

    with record_of(settings) as record, publishing(session, marts) as (warehouse, readable):
        record = record.with_companion(
            partial(outputs, warehouse, readable, training_of(build), is_preview)
        )

        # Before the list shows: one that reached the CRM unrecorded could never be measured.
        def commit() -> None:
            if build["is_demo"]:
                record.commit_demo()
            else:
                record.commit(entry, follows)
            if entry:
                which = f"after {follows}" if follows else "as the first date of a new record"
                log.info(f"Recorded {day} {which}, in {record.place}")

        mark = None if is_preview else record.mark(str(day), build["target_name"])
        published = publish(warehouse, readable, directory, mark, commit)
    record.note_published(is_preview)
    log.info(f"Outputs in {directory.resolve()}: {', '.join(published.files)}")
    for line in published.headline:
        log.info(line)
    return pa.table([[str(directory / name) for name in published.files]], schema=FILES)


def _marts(publication: Relation) -> list[Mart]:
    return [
        Mart(
            row["mart"],
            row["relation"],
            row["description"],
            row["row_order"],
            json.loads(row["column_descriptions"]),
        )
        for row in records(publication)
    ]
