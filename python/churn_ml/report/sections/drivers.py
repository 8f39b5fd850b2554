"""What moves the scores, by SHAP values."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Section, Table, label
from churn_ml.report.charts import BLUE, GREY, ORANGE, Tip, chart
from churn_ml.report.marts import Marts, Row, column

FEATURES, DEPENDENCE_CHARTS, CATEGORIES, DOTS = 10, 4, 6, 300
EFFECT = "Effect on risk, in log-odds"
SHADES = {
    "Low value": BLUE,
    "Middle": "#b9a6cf",
    "High value": ORANGE,
    "Category, or missing": GREY,
}
DOT: Row = {"marker": "o", "linestyle": "None", "markersize": 3.5, "markeredgewidth": 0}

Floats = NDArray[np.float64]


def section(marts: Marts) -> Section | None:
    samples = top_samples(marts)
    if not samples:
        return None
    summary = chart(
        "summary",
        "How each one acts",
        "A dot is a customer. To the right of the line, the feature raises their risk.",
        partial(draw_summary, samples),
        height=60 + 42 * max(len(samples), 4),
        left=charts.RIGHT,
    )
    leading = list(samples.items())[:DEPENDENCE_CHARTS]
    blocks: list[Block] = [
        _importance(marts),
        summary,
        *(_dependence(number, *sample) for number, sample in enumerate(leading, 1)),
        *_what_if(marts),
    ]
    whose = "today's customers"
    if marts.run["is_scoring_only"]:
        whose = "the customers scored when the model was trained"
    lead = (
        f"SHAP values split each score among the features, here for a sample of {whose}. "
        "They show what the model leans on, which need not be what causes churn."
    )
    return Section("drivers", "Drivers", lead, blocks)


def top_samples(marts: Marts) -> dict[str, list[Row]]:
    """Some customers' SHAP values for each leading feature, strongest feature first."""
    samples: dict[str, list[Row]] = {}
    for row in marts.rows(
        f"""
        select feature, value_number, value_text, contribution
        from churn_contributions
        inner join churn_feature_importance using (feature)
        where method = 'shap' and importance_rank <= {FEATURES} and importance > 0
        qualify row_number() over (partition by feature order by md5(customer_id)) <= {DOTS}
        order by importance_rank, md5(customer_id)
        """
    ):
        samples.setdefault(marts.title(row["feature"]), []).append(row)
    return samples


def draw_summary(samples: dict[str, list[Row]], axes: Axes) -> list[Tip]:
    effects, heights = _strips(axes, samples)
    shades = np.concatenate([_shades(rows) for rows in samples.values()])
    for shade, (name, colour) in enumerate(SHADES.items()):
        chosen = shades == shade
        if chosen.any():
            axes.plot(effects[chosen], heights[chosen], **DOT, color=colour, alpha=0.7, label=name)
    named = [(title, row) for title, rows in samples.items() for row in rows]
    return _dot_tips(named, effects, heights)


def _dot_tips(named: list[tuple[str, Row]], effects: Floats, heights: Floats) -> list[Tip]:
    return [
        (
            effect,
            height,
            f"{title}: {wording.text(row['value_text'] or wording.plain(row['value_number']), 40)}"
            f"\nEffect on risk: {effect:+.2f}",
        )
        for (title, row), effect, height in zip(named, effects, heights, strict=True)
    ]


def _shades(rows: list[Row]) -> NDArray[np.int64]:
    """Each row's place in SHADES: which third of the feature's values it lies in."""
    values = np.array(column(rows, "value_number"), dtype=float)
    is_known = ~np.isnan(values)
    shades = np.full(len(values), 3)
    if is_known.any():
        ranks = np.sort(values).searchsorted(values[is_known])
        # Stretched, so that the commoner side of a yes-or-no feature is not called the middle.
        shades[is_known] = np.minimum(3 * (ranks - ranks.min()) // (np.ptp(ranks) or 1), 2)
    return shades


def _strips(axes: Axes, groups: dict[str, list[Row]]) -> tuple[Floats, Floats]:
    """Lays out a strip of dots for each group. Its name goes above it, where a long one fits."""
    effects = [np.array(column(rows, "contribution")) for rows in groups.values()]
    span = float(np.ptp(np.concatenate(effects))) or 1
    heights = [_swarm(one, span / 80) - place for place, one in enumerate(effects)]
    across = axes.get_yaxis_transform()
    for place, name in enumerate(groups):
        axes.text(0, 0.28 - place, wording.text(name, 40), transform=across)
    rules = 0.68 - np.arange(1, len(groups))
    axes.hlines(rules, 0, 1, transform=across, color=charts.GRID, linewidth=0.8)
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=1)
    axes.set(yticks=[], ylim=(0.68 - len(groups), 0.68))
    charts.x_axis(axes, EFFECT, charts.compact)
    return np.concatenate(effects), np.concatenate(heights)


def _swarm(values: Floats, width: float) -> Floats:
    """Offsets that spread dots out where they crowd."""
    _, bins, sizes = np.unique(values // width, return_inverse=True, return_counts=True)
    scatter = np.random.default_rng(0).uniform(-1, 1, len(values))
    return np.asarray(0.2 * scatter * np.sqrt(sizes[bins] / sizes.max()))


def _importance(marts: Marts) -> Table:
    rows = marts.rows(
        f"""
        select shap.feature, shap.importance, shuffled.importance as auc_lost
        from churn_feature_importance as shap
        left join churn_feature_importance as shuffled
            on shap.feature = shuffled.feature and shuffled.method = 'permutation'
        where shap.method = 'shap' and shap.importance_rank <= {FEATURES} and shap.importance > 0
        order by shap.importance_rank
        """
    )
    columns = [
        Column("Feature", "feature", marts.title, "text", lambda row: _own_name(marts, row)),
        Column("Mean effect", "importance", wording.score, "bar"),
        Column("AUC lost", "auc_lost", wording.score),
    ]
    note = "The mean size of its SHAP value, and the validation AUC lost when it is shuffled."
    return Table("importance", "What matters most", note, rows, columns, is_wide=False)


def _own_name(marts: Marts, row: Row) -> str:
    """The name that settings and marts know it by, where that differs."""
    name = wording.text(row["feature"], 60)
    return "" if name == marts.title(row["feature"]) else name


def _dependence(number: int, feature: str, rows: list[Row]) -> Chart:
    name, title = f"dependence-{number}", feature
    known = [row for row in rows if row["value_number"] is not None]
    if known:
        missing = len(rows) - len(known)
        note = (
            f"Leaves out {wording.counted(missing, 'customer')} with no value." if missing else ""
        )
        return chart(name, title, note, partial(_draw_by_number, feature, known), height=220)

    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row["value_text"] or "(missing)", []).append(row)
    commonest = dict(sorted(groups.items(), key=lambda group: -len(group[1]))[:CATEGORIES])

    def draw(axes: Axes) -> list[Tip]:
        dots = _strips(axes, commonest)
        axes.plot(*dots, **DOT, color=BLUE, alpha=0.6)
        return _dot_tips([(feature, row) for rows in commonest.values() for row in rows], *dots)

    note = f"The {CATEGORIES} commonest values." if len(groups) > CATEGORIES else ""
    height = max(220, 60 + 42 * len(commonest))
    return chart(name, title, note, draw, height=height, left=charts.RIGHT)


def _draw_by_number(feature: str, rows: Sequence[Row], axes: Axes) -> None:
    values = [row["value_number"] for row in rows]
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.plot(values, [row["contribution"] for row in rows], **DOT, color=BLUE, alpha=0.5)
    is_whole = all(value.is_integer() for value in values)
    charts.x_axis(axes, wording.text(feature, 40), charts.compact, is_whole)
    charts.y_axis(axes, "Effect on risk", charts.compact)


def _what_if(marts: Marts) -> list[Table]:
    rows = marts.rows("from churn_what_if order by feature, segment limit 40")
    if not rows:
        return []
    whom = {"all": "Everyone", "top_decile": "The riskiest tenth"}
    columns = [
        label("If", "feature", marts.title),
        label("Were", "value"),
        label("For", "segment", wording.named(whom)),
        Column("Risk as scored", "mean_probability", wording.fine_percent),
        Column("Risk if so", "hypothetical_mean_probability", wording.fine_percent),
    ]
    return [Table("what-if", "What if", rows[0]["caution"], rows, columns)]
