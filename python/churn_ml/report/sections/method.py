"""How the result was made: the path of the data, the dates and the checks."""

from functools import partial

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Column, Flow, Section, Table, Tone, label
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.wording import counted, whole

SHOWN_SNAPSHOTS = 16
SPLITS = {
    "train": "Training",
    "validation": "Validation",
    "test": "Test",
    "representative": "Representative",
    "live": "Scored",
}
INPUT_ROWS = {
    "churn_events": "events",
    "churn_customers": "customer rows",
    "churn_subscriptions": "subscriptions",
    "churn_do_not_contact": "not to contact",
    "churn_experiment": "experiment rows",
}
STATUSES: dict[object, tuple[Tone, str]] = {
    "pass": ("good", "Passed"),
    "warn": ("caution", "Warning"),
}


def section(marts: Marts) -> Section:
    snapshots = marts.rows(
        "from churn_snapshots order by snapshot_date, list_position(?, split)", list(SPLITS)
    )
    checks = marts.rows("from churn_checks order by status = 'pass', check_kind desc, check_name")
    blocks: list[Block] = [_flow(marts, snapshots, checks)]
    shown = snapshots[-SHOWN_SNAPSHOTS:]
    if marts.run["is_tested_out_of_time"]:
        blocks.append(
            charts.chart(
                "timeline",
                "Snapshots and label windows",
                "At each snapshot, features see only the past, and the label only what follows.",
                partial(_draw_timeline, marts, shown),
                height=60 + 26 * len(shown),
                left=84,
            )
        )
    columns = [
        label("Use", "split", wording.named(SPLITS)),
        label("Snapshot", "snapshot_date", wording.day),
        Column("Customers", "customers", whole),
        Column("Churned", "churn_rate", wording.fine_percent),
    ]
    note = f"The last {len(shown)} of {len(snapshots)}." if shown != snapshots else ""
    blocks += [
        Table("snapshots", "Examples", note, shown, columns, is_wide=False),
        _checks(checks),
    ]
    lead = (
        "A build that fails a check publishes nothing, so this page is from one that failed none."
    )
    if marts.run["is_scoring_only"]:
        lead += (
            " It scored with a stored model, so the examples are those of that model's training."
        )
    return Section("method", "Method", lead, blocks)


def _flow(marts: Marts, snapshots: list[Row], checks: list[Row]) -> Flow:
    run = marts.run
    inputs = [
        f"{whole(row['rows_read'])} {_rows_of(row['input_name'])}"
        for row in marts.rows("from churn_inputs order by rows_read desc, input_name")
    ]
    (features,) = marts.rows(
        "select count(*) as used from churn_profile where dropped_because is null"
    )
    labelled = sum(row["customers"] for row in snapshots if row["split"] != "live")
    warnings = sum(check["status"] == "warn" for check in checks)
    compared = marts.on_tested("churn_metrics", "segment = 'all'")
    steps = {
        "Inputs": inputs
        + [f"{counted(run['rows_skipped'], 'row')} skipped"] * bool(run["rows_skipped"]),
        "Examples": [f"{whole(labelled)} labelled", counted(features["used"], "feature")],
        "Gates": [counted(len(checks), "check"), counted(warnings, "warning")],
        "Models": [f"{len(compared)} compared", f"In use: {wording.model(run['model_name'])}"],
        "Scores": [counted(run["customers_scored"], "customer")],
        "Shortlist": [f"{whole(run['customers_listed'])} to contact"],
    }
    return Flow("flow", "From data to list", "", steps)


def _draw_timeline(marts: Marts, snapshots: list[Row], axes: Axes) -> list[charts.Tip]:
    places = range(len(snapshots))
    windows = [("snapshot_date", "label_until_date", charts.BLUE, "Label window")]
    # A subscriber counts as a customer without having been active.
    if not marts.reads("churn_subscriptions"):
        windows.insert(0, ("active_from_date", "snapshot_date", charts.PALE_BLUE, "Active window"))
    for start, end, colour, name in windows:
        lengths = [(row[end] - row[start]).days for row in snapshots]
        bars = axes.barh(places, lengths, 0.55, column(snapshots, start), color=colour, label=name)
    # The last label window lies in the future.
    for bar, row in zip(bars, snapshots, strict=True):
        if row["split"] == "live":
            bar.set(facecolor="none", edgecolor=charts.BLUE, linestyle="--")
    axes.set_yticks(places, [wording.named(SPLITS)(row["split"]) for row in snapshots])
    charts.date_axis(axes)
    axes.invert_yaxis()
    axes.grid(False)
    axes.grid(axis="x")
    return [
        (
            (charts.day_number(row[start]) + charts.day_number(row[end])) / 2,
            place,
            f"{name}: {wording.day(row[start])} until {wording.day(row[end])}",
        )
        for start, end, _, name in windows
        for place, row in enumerate(snapshots)
    ]


def _checks(checks: list[Row]) -> Table:
    columns = [
        Column("Check", "check_name", wording.words, "text", lambda row: row["check_kind"]),
        Column("Result", "status", kind="status", statuses=STATUSES),
        Column("What it requires, and found", "findings", partial(wording.text, most=1500), "list"),
    ]
    rows = [
        check | {"findings": [line for line in (check["description"], check["message"]) if line]}
        for check in checks
    ]
    return Table("checks", "Checks", "", rows, columns)


def _rows_of(input_name: str) -> str:
    _, _, table = input_name.partition(".")
    return f"rows of {table}" if table else INPUT_ROWS.get(input_name, "rows")
