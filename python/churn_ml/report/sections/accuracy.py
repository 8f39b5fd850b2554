"""How the scores did on customers whose outcome the model had not seen."""

from functools import partial
from typing import Any

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Section, Table, label, with_interval
from churn_ml.report.charts import BLUE, ORANGE, PALE_BLUE, REFERENCE, chart, share_axes
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.summary import described_rule, described_test
from churn_ml.report.wording import fine_percent, gain, percent, ratio, score, whole

MODEL, RULE = "is_champion", "model_name = 'one_column'"
MAX_SEGMENTS = 16
SEGMENTS = {
    "all": "Everyone",
    "recently_active": "Seen recently",
    "nearly_lapsed": "Already quiet",
    "one_time": "Active on one day only",
    "repeat": "Active on several days",
    "due": "Due to renew",
    "not_due": "Not yet due",
}
AUC = with_interval("ROC-AUC", "roc_auc", score)
LIFT = with_interval("Top-decile lift", "top_decile_lift", ratio)
CHURN_RATE = Column("Churned", "churn_rate", fine_percent)


def section(marts: Marts) -> Section | None:
    tested = marts.tested
    if tested["roc_auc"] is None:
        return None
    lead = (
        f"From {described_test(marts)}, of whom {fine_percent(tested['churn_rate'])} churned. The "
        "model had not seen their outcomes. Today's scores come from a refit of the same recipe "
        "on more labelled rows."
    )
    if marts.is_tested_on_sample:
        lead += (
            " These rows hold more churners than your customers do, so lift and precision will "
            "differ in practice, and corrected probabilities should lie below what is observed."
        )
    deciles = marts.on_tested("churn_deciles", MODEL, "decile")
    blocks: list[Block] = [
        _gains(marts, deciles),
        _lift(tested, deciles),
        _calibration(deciles),
        _decile_table(deciles),
        chart(
            "roc",
            "ROC curve",
            "The area under it, the AUC, is the chance that a churner outranks one who stayed.",
            partial(draw_roc, marts),
        ),
        chart(
            "precision",
            "Precision and recall",
            "The more churners you try to find, the more of those flagged would have stayed.",
            partial(draw_precision, marts),
        ),
        _models(marts),
        *_segments(marts),
    ]
    return Section("accuracy", "Accuracy", lead, blocks)


def draw_roc(marts: Marts, axes: Axes) -> None:
    for points, style in _curves(marts, "AUC", "roc_auc"):
        axes.plot(
            [0, *column(points, "false_positive_rate")], [0, *column(points, "recall")], **style
        )
    axes.plot([0, 1], [0, 1], **REFERENCE, label="Chance")
    share_axes(axes, "Stayers flagged (false positive rate)", "Churners found (recall)")


def draw_precision(marts: Marts, axes: Axes) -> None:
    for points, style in _curves(marts, "PR-AUC", "pr_auc"):
        precision = column(points, "flagged_churn_rate")
        axes.step([0, *column(points, "recall")], precision[:1] + precision, **style)
    axes.axhline(marts.tested["churn_rate"], **REFERENCE, label="Chance")
    share_axes(axes, "Churners found (recall)", "Flagged who churned")


def _curves(marts: Marts, measure: str, name: str) -> list[tuple[list[Row], Row]]:
    """The points and the style of the champion's curve, and of the rule's."""
    curves = []
    for where, style in _contenders():
        (metrics,) = marts.on_tested("churn_metrics", f"{where} and segment = 'all'")
        named = style | {"label": f"{style['label']}: {measure} {score(metrics[name])}"}
        curves.append((marts.on_tested("churn_curves", where, "customers_flagged"), named))
    return curves


def _contenders() -> list[tuple[str, Row]]:
    return [
        (MODEL, {"label": "Model", "color": BLUE, "gid": "model", "zorder": 3}),
        (RULE, {"label": "Rule", "color": ORANGE, "gid": "rule", "linewidth": 1.5}),
    ]


def _gains(marts: Marts, deciles: list[Row]) -> Chart:
    def draw(axes: Axes) -> None:
        for where, style in _contenders():
            rows = marts.on_tested("churn_deciles", where, "decile")
            shares = [0, *(row["decile"] / 10 for row in rows)]
            axes.plot(shares, [0, *column(rows, "cumulative_recall")], **style)
        perfect: dict[str, Any] = REFERENCE | {"color": charts.GREEN}
        axes.plot([0, marts.tested["churn_rate"], 1], [0, 1, 1], **perfect, label="Ceiling")
        axes.plot([0, 1], [0, 1], **REFERENCE, label="Chance")
        share_axes(axes, "Customers, riskiest first", "Churners found")

    found = deciles[:3][-1]
    note = (
        f"The riskiest {percent(found['decile'] / 10)} of customers held "
        f"{percent(found['cumulative_recall'])} of the churners. The ceiling is a perfect model."
    )
    return chart("gains", "Gains", note, draw)


def _lift(tested: Row, deciles: list[Row]) -> Chart:
    ceiling = tested["top_decile_lift_ceiling"]

    def draw(axes: Axes) -> None:
        axes.bar(column(deciles, "decile"), column(deciles, "lift"), color=BLUE, gid="model")
        perfect: dict[str, Any] = REFERENCE | {"color": charts.GREEN}
        axes.axhline(ceiling, **perfect, label=f"Ceiling: {ratio(ceiling)}")
        axes.axhline(1, **REFERENCE, label="Chance: 1")
        charts.y_axis(axes, "Times the usual churn rate", wording.plain, ratio)
        charts.x_axis(axes, "Tenth of customers, riskiest first", whole)
        axes.set_xticks(range(1, 11))

    note = (
        f"The riskiest tenth churned at {ratio(tested['top_decile_lift'])} times the usual rate. "
        f"A perfect model would reach {ratio(ceiling)}."
    )
    return chart("lift", "Lift by decile", note, draw)


def _calibration(deciles: list[Row]) -> Chart:
    observed = column(deciles, "churn_rate")
    raw, corrected = column(deciles, "mean_raw_probability"), column(deciles, "mean_probability")

    def draw(axes: Axes) -> None:
        top = min(1, 1.08 * max(observed + raw + corrected))
        axes.plot(corrected, observed, "o-", color=BLUE, label="Corrected", gid="model", zorder=3)
        axes.plot(raw, observed, "o-", color=PALE_BLUE, label="Raw", gid="raw")
        share_axes(axes, "Predicted chance of churn", "Churned", top)
        # A fit on sampled rows is so far out that the corrected line would shrink to a dot.
        if max(raw) > 3 * max(corrected):
            charts.log_share_axes(axes, 0.7 * min(filter(None, observed + corrected)), top)
            axes.set_xlabel("Predicted chance of churn, on a log scale")
        axes.plot(axes.get_xlim(), axes.get_xlim(), **REFERENCE, label="Exact")

    note = "On the diagonal, a predicted 30% means that 30% churned. " + (
        "No correction was made, so the two lines are one."
        if all(abs(one - other) < 1e-6 for one, other in zip(raw, corrected, strict=True))
        else "The list uses the corrected figures."
    )
    return chart("calibration", "Calibration", note, draw)


def _decile_table(deciles: list[Row]) -> Table:
    columns = [
        Column("Tenth", "decile", whole),
        Column("Predicted", "mean_probability", fine_percent),
        CHURN_RATE,
        Column("Lift", "lift", ratio),
        Column("Found so far", "cumulative_recall", percent),
    ]
    return Table("deciles", "The deciles in figures", "", deciles, columns, is_wide=False)


def _models(marts: Marts) -> Table:
    comparison = marts.comparison
    note = f"The one-column rule ranks by {described_rule(marts)}. "
    if comparison["roc_auc_gain_low"] is not None:
        note += (
            "The model in use, which was chosen before this test, differs from it by "
            f"{gain(comparison['roc_auc_gain'])} in AUC "
            f"({wording.interval(comparison, 'roc_auc_gain', gain)}). "
        )
    columns = [
        label("Model", "title"),
        AUC,
        LIFT,
        Column("PR-AUC", "pr_auc", score),
        Column("Brier score", "brier", score),
    ]
    rows = [
        row | {"title": wording.model(row["model_name"]) + (" (in use)" * row["is_champion"])}
        for row in marts.on_tested(
            "churn_metrics", "segment = 'all'", "is_champion desc, roc_auc desc, model_name"
        )
    ]
    note += "Ranges are 95% intervals."
    return Table("models", "Models", note, rows, columns, is_marked=lambda row: row["is_champion"])


def _segments(marts: Marts) -> list[Table]:
    model, rule = (
        {row["segment"]: row for row in marts.on_tested("churn_metrics", where)}
        for where in (MODEL, RULE)
    )
    parts = [name for name in model if model[name]["customers"] < model["all"]["customers"]]
    parts = sorted(parts, key=lambda name: (-model[name]["customers"], name))[:MAX_SEGMENTS]
    if not parts:
        return []
    names = [name for name in SEGMENTS | model if name == "all" or name in parts]
    rows = [model[name] | {"rule_roc_auc": rule[name]["roc_auc"]} for name in names]
    columns = [
        label("Segment", "segment", wording.named(SEGMENTS)),
        Column("Customers", "customers", whole),
        CHURN_RATE,
        Column("Predicted", "mean_probability", fine_percent),
        AUC,
        Column("The rule's AUC", "rule_roc_auc", score),
    ]
    note = (
        "Part of the overall score comes from telling these groups apart, which is easy. Within a "
        "group is the harder test."
    )
    if "recently_active" in names:
        note += " Recently means in the latter half of the active window."
    return [Table("segments", "Segments", note, rows, columns)]
