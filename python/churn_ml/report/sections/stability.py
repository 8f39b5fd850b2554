"""Whether the model holds up over time: replayed, in use, and against today's customers."""

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Column, Section, Table, Tone, label, with_interval
from churn_ml.report.charts import BLUE, ORANGE
from churn_ml.report.marts import Marts, column
from churn_ml.report.wording import counted, day, fine_percent, gain, score, whole

SHOWN_DATES, SHOWN_FEATURES = 12, 8
DRIFTED_PSI = 0.25
DRIFT: dict[object, tuple[Tone, str]] = {
    "stable": ("good", "Stable"),
    "shifted": ("caution", "Shifted"),
    "drifted": ("bad", "Drifted"),
    "moving": ("good", "Moves with time"),
}


def section(marts: Marts) -> Section | None:
    parts = {"churn_backtest": _backtest, "churn_monitoring": _monitoring, "churn_drift": _drift}
    blocks = [block for mart, part in parts.items() if marts.has(mart) for block in part(marts)]
    lead = "One test is one moment. This is the evidence on whether it holds at others."
    return Section("stability", "Stability", lead, blocks) if blocks else None


def _backtest(marts: Marts) -> list[Block]:
    rows = marts.rows("from churn_backtest where roc_auc is not null order by snapshot_date")
    if not rows:
        return []

    def draw(axes: Axes) -> None:
        dates, aucs = column(rows, "snapshot_date"), column(rows, "roc_auc")
        axes.plot(dates, aucs, "o-", color=BLUE, label="Model", gid="model", zorder=3)
        ranged = [row for row in rows if row["roc_auc_low"] is not None]
        low, high = column(ranged, "roc_auc_low"), column(ranged, "roc_auc_high")
        axes.vlines(column(ranged, "snapshot_date"), low, high, color=charts.PALE_BLUE, linewidth=3)
        rule = column(rows, "one_column_roc_auc")
        axes.plot(dates, rule, "o-", color=ORANGE, linewidth=1.5, label="Rule", gid="rule")
        charts.date_axis(axes)
        charts.y_axis(axes, "ROC-AUC", score)

    ahead = sum(row["roc_auc_gain"] > 0 for row in rows)
    note = (
        f"Trained afresh on what was known at each date, the model was ahead of the rule at "
        f"{ahead} of {counted(len(rows), 'date')}. Its mean gain in AUC was "
        f"{gain(rows[0]['roc_auc_gain_mean'])}. Bars are 95% intervals."
    )
    columns = [
        label("Snapshot", "snapshot_date", day),
        Column("Predicted", "mean_probability", fine_percent),
        Column("Churned", "churn_rate", fine_percent),
        Column("AUC", "roc_auc", score),
        Column("Rule", "one_column_roc_auc", score),
    ]
    latest = rows[-SHOWN_DATES:]
    return [
        charts.chart("backtest", "Backtest", note, draw),
        Table("replays", "The latest replays in figures", "", latest, columns, is_wide=False),
    ]


def _monitoring(marts: Marts) -> list[Block]:
    rows = marts.rows(
        f"from churn_monitoring where arm = 'all' order by snapshot_date desc limit {SHOWN_DATES}"
    )
    columns = [
        label("Scored on", "snapshot_date", day),
        Column("Customers", "customers", whole),
        Column("Predicted", "mean_probability", fine_percent),
        Column("Churned", "churn_rate", fine_percent),
        with_interval("ROC-AUC", "roc_auc", score),
        Column("Top-decile lift", "top_decile_lift", wording.ratio),
    ]
    note = "An offer that works keeps some of the riskiest, which lowers churn, AUC and lift here."
    return [Table("monitoring", "Recorded scores against what happened", note, rows, columns)]


def _drift(marts: Marts) -> list[Block]:
    rows = marts.rows(
        f"""
        select if(kind = 'score', 'The score itself', feature) as feature, kind, psi,
            if(moves_with_calendar and status <> 'stable', 'moving', status) as status
        from churn_drift
        order by kind desc, moves_with_calendar or churn_drift.status = 'stable', psi desc, feature
        limit {SHOWN_FEATURES + 1}
        """
    )
    (features,) = marts.rows(
        """
        select count(*) as used,
            count(*) filter (status <> 'stable' and not moves_with_calendar) as moved
        from churn_drift
        where kind = 'feature'
        """
    )
    columns = [
        label("Feature", "feature", marts.title),
        Column("Stability index", "psi", score, "bar", full_bar=DRIFTED_PSI),
        Column("Status", "status", kind="status", statuses=DRIFT),
    ]
    note = (
        f"Today's customers differ from those tested in {features['moved']} of "
        f"{counted(features['used'], 'feature')}. The more they do, the less the test says of them."
    )
    return [
        Table("drift", "Drift", note, rows, columns, is_marked=lambda row: row["kind"] == "score")
    ]
