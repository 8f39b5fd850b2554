"""The full search: which families were tried, and how few features would do."""

from collections.abc import Callable

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Section, Table, label
from churn_ml.report.charts import BLUE, GREEN, ORANGE, chart
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.wording import counted, gain, score, whole

METHODS = {
    "shap": "SHAP",
    "gain": "Gain",
    "permutation": "Permutation",
    "rfe": "Recursive elimination",
}


def section(marts: Marts) -> Section | None:
    if not marts.has("churn_search_summary"):
        return None
    (summary,) = marts.rows("from churn_search_summary")
    parts: dict[str, Callable[[Marts], Block]] = {
        "churn_search_leaderboard": _leaderboard,
        "churn_search_trials": _trials,
        "churn_search_ablation": _ablation,
        "churn_search_methods": _methods,
    }
    blocks = [part(marts) for mart, part in parts.items() if marts.has(mart)]
    return Section("search", "Search", _lead(summary), blocks)


def _lead(summary: Row) -> str:
    lead = (
        f"The first pass tuned models on {counted(summary['all_features'], 'feature')}, and the "
        f"second on the {whole(summary['kept_features'])} that SHAP kept."
    )
    if summary["auc_difference_low"] is not None:
        lead += (
            f" That changed test AUC by {gain(summary['auc_difference'])} (95% interval "
            f"{wording.interval(summary, 'auc_difference', gain)}), over "
            f"{counted(summary['repeats'], 'run')} of the search."
        )
    return lead + " Test scores are reported, and chose nothing."


def _leaderboard(marts: Marts) -> Table:
    rows = marts.rows(
        "from churn_search_leaderboard "
        "order by search_pass, is_tuned desc, validation_auc desc, family"
    )
    columns = [
        Column("Family", "family", wording.model, "text"),
        Column("Pass", "search_pass", whole),
        Column("Settings", "is_tuned", lambda is_tuned: "Tuned" if is_tuned else "Default"),
        Column("Features", "feature_count", whole),
        Column("Validation AUC", "validation_auc", score),
        Column("Test AUC", "test_auc", score),
    ]
    note = "The winner of each pass is in bold, and stands among the models under Accuracy."
    return Table(
        "leaderboard", "Leaderboard", note, rows, columns, is_marked=lambda row: row["is_finalist"]
    )


def _trials(marts: Marts) -> Chart:
    rows = marts.rows(
        """
        select search_pass, trial_number, max(best_fold_auc) as best
        from churn_search_trials
        where repeat_number = 1 and best_fold_auc is not null
        group by all
        order by all
        """
    )

    def draw(axes: Axes) -> None:
        for number, colour in ((1, BLUE), (2, ORANGE)):
            trials = [row for row in rows if row["search_pass"] == number]
            points = column(trials, "trial_number"), column(trials, "best")
            axes.step(*points, where="post", color=colour, label=f"Pass {number}")
        charts.x_axis(axes, "Trials for each family", whole, is_whole=True)
        charts.y_axis(axes, "Best AUC over the folds", wording.plain)

    return chart("trials", "Tuning", "Once a line is flat, more trials add little.", draw)


def _ablation(marts: Marts) -> Chart:
    rows = marts.rows("from churn_search_ablation where repeat_number = 1 order by feature_count")

    def draw(axes: Axes) -> None:
        points = column(rows, "feature_count"), column(rows, "validation_auc")
        axes.plot(*points, color=BLUE, gid="model")
        for row in (row for row in rows if row["is_chosen"]):
            count = row["feature_count"]
            charts.mark(axes, count, row["validation_auc"], GREEN, f"Kept: {count}")
        charts.x_axis(axes, "Features, strongest first", whole, is_whole=True)
        charts.y_axis(axes, "Validation AUC", wording.plain)

    note = "The search keeps the fewest that come within a standard error of the best."
    return chart("ablation", "How many features it takes", note, draw)


def _methods(marts: Marts) -> Table:
    columns = [
        label("Method", "method", METHODS.__getitem__),
        Column("Agreement with SHAP", "shap_rank_correlation", wording.ratio),
        Column("Agreement between runs", "rank_stability", wording.ratio),
        Column("Validation AUC", "validation_auc", score),
        Column("Test AUC", "test_auc", score),
    ]
    rows = marts.rows("from churn_search_methods order by method <> 'shap', method")
    note = "Each picks as many features as SHAP kept. Agreement is rank correlation."
    return Table("methods", "Other ways to pick features", note, rows, columns)
