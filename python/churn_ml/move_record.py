"""Copies a folder's record into the database at $CHURN_DATABASE_URL. The folder is not changed."""

import argparse
from pathlib import Path

from churn_ml.database.schema import opened
from churn_ml.errors import ChurnError
from churn_ml.record import DatabaseRecord, Entry, FolderRecord


def move_record(folder: FolderRecord, database: DatabaseRecord) -> None:
    """Every date that the database lacks, or none. It is safe to run again."""
    entries = {day: folder.entry(day) for day in folder.dates()}
    if not entries:
        raise ChurnError(f"{folder.place} holds no record. Name the folder of churn_record_dir.")
    if day := folder.unpublished_date():
        raise ChurnError(
            f"The list of {day} was recorded but never published. Settle that first: a build "
            "without churn_database_schema says how."
        )

    def missing() -> list[Entry]:
        held = database.dates()
        lacking = [entry for day, entry in entries.items() if day not in held]
        for day in held:
            if entries[day].build != database.build_of(day) if day in entries else lacking:
                raise ChurnError(
                    f"The record in {database.place} has a list of {day} that the folder has not. "
                    "Two histories cannot be merged, so move the folder into an empty schema."
                )
        return lacking

    database.append(missing)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m churn_ml.move_record", description=__doc__)
    parser.add_argument("folder", type=Path, help="churn_record_dir")
    parser.add_argument("schema", help="churn_database_schema")
    arguments = parser.parse_args()
    try:
        with opened(arguments.schema) as schema:
            folder, database = FolderRecord(arguments.folder.expanduser()), DatabaseRecord(schema)
            move_record(folder, database)
    except ChurnError as error:
        raise SystemExit(str(error)) from None
    days = folder.dates()
    print(f"The record in {database.place} now holds every date from {days[0]} to {days[-1]}.")


if __name__ == "__main__":
    main()
