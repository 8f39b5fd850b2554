"""ROC, precision-recall and the SHAP summary side by side, for a slide."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from duckdb import DuckDBPyConnection
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from churn_ml.report import wording
from churn_ml.report.charts import MUTED, house_style
from churn_ml.report.marts import Marts
from churn_ml.report.sections.accuracy import draw_precision, draw_roc
from churn_ml.report.sections.drivers import draw_summary, top_samples
from churn_ml.report.summary import described_rule, described_test

# Matplotlib's own font has no Chinese, Japanese or Korean, in which features may be named.
FALLBACK_FONTS = ["Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic"]


def write_evaluation(connection: DuckDBPyConnection, path: Path) -> None:
    marts = Marts(connection)
    panels: dict[str, Callable[[Axes], object]] = {}
    if marts.tested["roc_auc"] is not None:
        panels["ROC curve"] = partial(draw_roc, marts)
        panels["Precision and recall"] = partial(draw_precision, marts)
    if samples := top_samples(marts):
        panels["What moves the scores (SHAP)"] = partial(draw_summary, samples)

    with house_style(), rc_context({"font.family": _fonts()}):
        figure = Figure(figsize=(16, 6.4), dpi=120)
        grid = figure.add_gridspec(
            1, len(panels) or 1, left=0.06, right=0.98, top=0.8, bottom=0.2, wspace=0.22
        )
        for place, (title, draw) in enumerate(panels.items()):
            axes = figure.add_subplot(grid[place])
            draw(axes)
            axes.set_title(title, loc="left", y=1.02, fontweight="bold")
            axes.legend(loc="upper left", bbox_to_anchor=(-0.02, -0.13), ncols=2, markerscale=2)
        demo = " (generated demo data)" * marts.run["is_demo"]
        heading = f"Churn model: {wording.model(marts.run['model_name'])}{demo}"
        figure.text(0.02, 0.94, heading, fontsize=18, fontweight="bold")
        source = f"From {described_test(marts)}. The rule ranks by {described_rule(marts)} alone."
        figure.text(0.02, 0.895, source, color=MUTED, fontsize=13)
        figure.savefig(path, format="png", pil_kwargs={"compress_level": 3})


def _fonts() -> list[str]:
    installed = get_font_names()
    return ["DejaVu Sans", *(name for name in FALLBACK_FONTS if name in installed)]
