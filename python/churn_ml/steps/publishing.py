"""Records the list if asked, and publishes the marts, the CRM file, the metrics and the report."""

import pyarrow as pa

from churn_ml.log import log
from churn_ml.publishing.database import Mart
from churn_ml.publishing.output import publish
from churn_ml.publishing.owner import Mark
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, Session, arrow_batches, publishing, records
from churn_ml.steps.gates import refuse_if_failed
from churn_ml.steps.record import output_of, record_of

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
    directory, record = output_of(settings), record_of(settings)
    day, follows = dates["as_of_date"], dates["newest_recorded_date"]
    is_preview = dates["record_status"] == "preview"

    # Before the list shows: one that reached the CRM and not the record could never be measured.
    def add_to_record() -> None:
        if dates["record_status"] == "new":
            record.add(
                day,
                arrow_batches(new_entry, "customer_id"),
                follows=follows,
                build=build["build_id"],
                settings=build["settings"],
                output_dir=directory,
            )
            which = f"after {follows}" if follows else "as the first date of a new record"
            log.info(f"Recorded {day} {which}, in {record.directory.resolve()}")
        elif not build["is_demo"]:
            record.refuse_unless_ends_on(follows)

    mark = Mark(str(day), build["target_name"], str(record.directory.resolve()))
    with publishing(session, marts) as (warehouse, readable):
        published = publish(
            warehouse, readable, directory, None if is_preview else mark, add_to_record
        )
    if not is_preview:
        record.note_published()
    for line in published.headline:
        log.info(line)
    log.info(f"Outputs in {directory.resolve()}: {', '.join(published.files)}")
    return pa.table([[str(directory / name) for name in published.files]], schema=FILES)


def _marts(publication: Relation) -> list[Mart]:
    marts: dict[str, Mart] = {}
    for row in records(publication):
        mart = Mart(row["mart"], row["relation"], row["mart_description"], row["row_order"], {})
        marts.setdefault(mart.name, mart).columns[row["column_name"]] = row["column_description"]
    return list(marts.values())
