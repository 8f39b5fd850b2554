"""Refuses a glob in which one file repeats another, or some days of it."""

from collections import Counter
from itertools import pairwise

from churn_ml.reading.inputs import Kind
from churn_ml.reading.sql import stored
from churn_ml.reading.table import Table

SAMPLED_ROWS = 100_000
MIN_SHARED_ROWS = 20
# Files that were cut by size meet at one moment, and may well share rows there.
MIN_SHARED_MOMENTS = 3
MIN_SHARE = 0.9


def refuse_copied_files(table: Table, values: dict[str, str]) -> None:
    """Compares rows as they are read, so neither their order nor their spelling hides a copy."""
    if len(table.origins) == 1 or table.input.is_opt_out:
        return
    _refuse_whole_copies(table, values)
    # The other inputs, and events with ids, lose their repeated rows later on.
    if table.input.var == "churn_events" and "event_id" not in values and _may_overlap(table):
        _refuse_overlaps(table, values)


def _refuse_whole_copies(table: Table, values: dict[str, str]) -> None:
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
                f"{table.origins[first]} and {table.origins[file]} hold the same {rows:,} rows. "
                "Remove the copy, or narrow the glob."
            )


def _may_overlap(table: Table) -> bool:
    """Most globs hold one period to a file, which typed times show at little cost."""
    time = next(it for it in table.columns if it.choice.output_name == "event_at")
    if time.type.id not in ("date", "timestamp"):
        return True
    dated = table.rows.filter(f"{time.value} is not null")
    spans = sorted(dated.aggregate(f"min({time.value}), max({time.value})", "file").fetchall())
    return any(since < until for (_, until), (since, _) in pairwise(spans))


def _refuse_overlaps(table: Table, values: dict[str, str]) -> None:
    """Two exports overlap if they agree throughout the time that both cover."""
    one_in = 1 + sum(table.row_counts.values()) // SAMPLED_ROWS
    customer, time = values["customer_id"], values["event_at"]
    rows = table.rows.filter(f"hash({customer}) % {one_in} = 0").project(
        f"file, {time} as moment, hash({', '.join(values.values())}) as digest"
    )
    sample = stored(table.session, rows.distinct()).alias
    overlaps = table.session.sql(f"""
        with spans as (
            select file, min(moment) as since, max(moment) as until from {sample} group by file
        ),
        pairs as (
            select
                one.file as first_file, other.file as second_file, count(*) as shared,
                min(one.moment) as shared_from, max(one.moment) as shared_to
            from {sample} as one
            join {sample} as other on one.digest = other.digest and one.file < other.file
            where one.moment is not null
            group by all
            having shared >= {MIN_SHARED_ROWS}
                and count(distinct one.moment) >= {MIN_SHARED_MOMENTS}
        )
        select first_file, second_file, shared_from, shared_to
        from pairs
        join spans as one on one.file = first_file
        join spans as other on other.file = second_file
        join {sample} as covered
            on covered.file in (first_file, second_file)
            and covered.moment >= greatest(one.since, other.since)
            and covered.moment <= least(one.until, other.until)
        group by first_file, second_file, shared_from, shared_to, shared
        having 2 * shared >= {MIN_SHARE} * count(*)
    """).fetchall()
    if overlaps:
        first, second, since, until = min(overlaps)
        ids_hint = table.input.hint("columns", "event_id", "<column>")
        raise table.input.error(
            f"{table.origins[first]} and {table.origins[second]} hold the same events from "
            f"{since:%Y-%m-%d} to {until:%Y-%m-%d}, which would count twice. Remove them from "
            f"one file, or name the events' ids in {ids_hint}."
        )
