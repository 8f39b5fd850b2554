"""What a longer or shorter list would earn, and how that hangs on the save rate."""

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Section, Table, label
from churn_ml.report.charts import BLUE, GREEN, INK, ORANGE, REFERENCE, chart
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.wording import amount, fine_percent, percent, rate, whole

RANKINGS = {
    "default": "As this list is ranked",
    "probability": "By chance of churn alone",
    "value": "By value alone",
}


def section(marts: Marts) -> Section | None:
    curve = marts.rows("from churn_profit_curve where split = 'live' order by customers_contacted")
    if not curve:
        return None
    blocks: list[Block]
    if curve[0]["expected_profit"] is None:
        lead = "Without a save rate and a customer value there is no profit to show, only reach."
        blocks = [_reach(curve)]
    else:
        lead = (
            "Profit is the value of those saved, less the cost of contacts and of offers, which "
            "those who would have stayed take too. Amounts are in the currency of your data."
        )
        blocks = [_profit([row for row in curve if row["expected_profit"] is not None])]
        if marts.run["customers_listed"]:
            blocks.append(_sensitivity(marts.run))
    lead += " The curve ranks everyone scored, even those barred, resting or held out as controls."
    return Section("money", "Payoff", lead, blocks + _rankings(marts))


def _profit(curve: list[Row]) -> Chart:
    peak = next((row for row in curve if row["is_break_even"]), None)
    note = "No contact is expected to pay, so profit falls from the first one."
    if peak:
        note = (
            f"Profit peaks at {amount(peak['expected_profit'])} with "
            f"{whole(peak['customers_contacted'])} contacts. Past that break-even point, a contact "
            "costs more than it should return."
        )

    def draw(axes: Axes) -> None:
        _running_total(axes, curve, "expected_profit", "Expected profit")
        if peak:
            depth = peak["customers_contacted"]
            charts.mark(axes, depth, peak["expected_profit"], GREEN, f"Break-even: {whole(depth)}")

    return chart("profit", "Profit by length of the list", note, draw)


def _reach(curve: list[Row]) -> Chart:
    return chart(
        "reach",
        "Churners reached, by length of the list",
        "The sum of the chances of churn, from the top of the list down.",
        lambda axes: _running_total(axes, curve, "expected_churners", "Expected churners"),
    )


def _running_total(axes: Axes, curve: list[Row], name: str, title: str) -> None:
    depths, totals = [0, *column(curve, "customers_contacted")], [0, *column(curve, name)]
    axes.axhline(0, color=charts.GREY, linewidth=0.8)
    axes.plot(depths, totals, color=BLUE, label=title, gid="model")
    for row in curve:
        if row["is_capacity"]:
            depth = row["customers_contacted"]
            style = REFERENCE | {"color": ORANGE, "clip_on": False}
            axes.axvline(depth, **style, label=f"Capacity: {whole(depth)}")
    charts.x_axis(axes, "Customers contacted, best first", charts.compact, is_whole=True)
    charts.y_axis(axes, title, charts.compact)
    axes.margins(x=0)


def _sensitivity(run: Row) -> Chart:
    """For a given list, profit is a straight line in the save rate."""
    floor, slope = run["profit_saving_none"], run["profit_saving_all"] - run["profit_saving_none"]
    assumed = run["save_rate"] or 0
    note = (
        "The save rate is an assumption until a control group measures it. At half of it, this "
        f"list would earn {amount(floor + slope * assumed / 2)}. With nobody saved, it would cost "
        f"{amount(-floor)}."
    )

    def draw(axes: Axes) -> None:
        most = min(1, 2 * assumed) or 1
        axes.axhline(0, color=charts.GREY, linewidth=0.8)
        axes.plot([0, most], [floor, floor + slope * most], color=BLUE, gid="model")
        charts.mark(axes, assumed, floor + slope * assumed, INK, f"Assumed: {rate(assumed)}")
        if slope > 0:
            needed = -floor / slope
            charts.mark(axes, needed, 0, GREEN, f"Break-even: {fine_percent(needed)}")
        charts.x_axis(axes, "Share of would-be churners that a contact saves", rate)
        charts.y_axis(axes, "Expected profit", charts.compact)
        axes.margins(x=0)

    return chart("sensitivity", "Profit if the save rate is different", note, draw)


def _rankings(marts: Marts) -> list[Block]:
    rows = marts.rows(
        "from churn_ranking_comparison where customers_contacted > 0 order by ranking"
    )
    if not any(row["ranking"] == "value" for row in rows):
        return []
    columns = [
        label("Ranking", "ranking", wording.named(RANKINGS)),
        Column("Churners reached", "churners_reached", whole),
        Column("Share of churners' spend", "churner_spend_share", percent, "bar", full_bar=1),
    ]
    note = f"What a list of {whole(rows[0]['customers_contacted'])} would have reached in the test."
    return [
        Table(
            "rankings",
            "Other ways to rank",
            note,
            rows,
            columns,
            is_wide=False,
            is_marked=lambda row: row["ranking"] == "default",
        )
    ]
