"""Refuses a glob in which one file repeats another."""

from collections import Counter

from churn_ml.reading.inputs import Kind
from churn_ml.reading.table import Table


def refuse_copied_files(table: Table, values: dict[str, str]) -> None:
    """Compares rows as they are read, so neither their order nor their spelling hides a copy."""
    if len(table.origins) == 1 or table.input.is_opt_out:
        return
    # Only files of one length can be copies, and two single rows may well agree by chance.
    lengths = Counter(table.row_counts.values())
    alike = [file for file, rows in table.row_counts.items() if rows > 1 and lengths[rows] > 1]
    if not alike:
        return

    # A spreadsheet drops the seconds when it saves a file again.
    times = {it.output_name for it in table.choices if it.kind is Kind.TIME}
    cells = (f"date_trunc('minute', {it})" if name in times else it for name, it in values.items())
    digests = (
        table.rows.filter(f"file in {alike}")
        .project(f"file, hash(hash({', '.join(cells)})) as digest")
        .aggregate("file, count(*), sum(digest)", "file")
    )
    seen: dict[tuple[int, int], int] = {}
    for file, rows, digest in sorted(digests.fetchall()):
        if (first := seen.setdefault((rows, digest), file)) != file:
            raise table.input.error(
                f"{table.origins[first]} and {table.origins[file]} hold the same {rows:,} rows, "
                "which would count twice. Remove the copy, or narrow the glob."
            )
