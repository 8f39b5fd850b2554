"""The full search: which families were tried, and how few features would do."""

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
    blocks: list[Block] = [
        _leaderboard(marts, 1),
        _leaderboard(marts, 2),
        _trials(marts),
        _ablation(marts),
        _methods(marts),
    ]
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


def _leaderboard(marts: Marts, search_pass: int) -> Table:
    rows = marts.rows(
        """
        select
            family,
            max(validation_auc) filter (not is_tuned) as default_auc,
            max(validation_auc) filter (is_tuned) as tuned_auc,
            max(test_auc) as test_auc,
            bool_or(is_finalist) as is_finalist
        from churn_search_leaderboard
        where search_pass = ?
        group by family
        order by tuned_auc desc nulls last, default_auc desc, family
        """,
        search_pass,
    )
    columns = [
        label("Family", "family", wording.model),
        Column("Default", "default_auc", score),
        Column("Tuned", "tuned_auc", score),
        Column("Test", "test_auc", score),
    ]
    return Table(
        f"pass-{search_pass}",
        {1: "First pass: all features", 2: "Second pass: those kept"}[search_pass],
        "Validation AUC before and after tuning, then test AUC. The winner is in bold.",
        rows,
        columns,
        is_wide=False,
        is_marked=lambda row: row["is_finalist"],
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
        charts.y_axis(axes, "Best AUC over the folds", score)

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
        charts.y_axis(axes, "Validation AUC", score)

    note = "The search keeps the fewest that come within a standard error of the best."
    return chart("ablation", "How many features it takes", note, draw)


def _methods(marts: Marts) -> Table:
    columns = [
        label("Method", "method", wording.named(METHODS)),
        Column("Versus SHAP", "shap_rank_correlation", wording.ratio),
        Column("Between runs", "rank_stability", wording.ratio),
        Column("Validation AUC", "validation_auc", score),
        Column("Test AUC", "test_auc", score),
    ]
    rows = marts.rows("from churn_search_methods order by method <> 'shap', method")
    note = (
        "Each picks as many features as SHAP kept. The first figures are correlations of rankings."
    )
    return Table("methods", "Other ways to pick features", note, rows, columns)
