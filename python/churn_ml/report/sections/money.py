"""What a longer or shorter list would earn, and how that hangs on the save rate."""

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Section, Table, label, with_interval
from churn_ml.report.calculator import calculator, has_candidates
from churn_ml.report.charts import BLUE, GREEN, INK, ORANGE, chart
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.wording import counted, fine_percent, percent, rate, whole

LEAST_POINTS = 10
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
        blocks = [_reach(marts.run, curve)]
    else:
        lead = (
            "Profit is the value of those saved, less the cost of contacts and of offers, which "
            "those who would have stayed take too. It is a forecast."
        )
        lead += "" if marts.currency else " Amounts are in the currency of your data."
        blocks = [calculator(marts)] if has_candidates(marts) else []
        blocks.append(_profit(marts, [row for row in curve if row["expected_profit"] is not None]))
        if marts.run["customers_listed"]:
            blocks.append(_sensitivity(marts))
    lead += _extension(marts)
    return Section("money", "Payoff", lead, [*blocks, *_rankings(marts), *_value_check(marts)])


def _extension(marts: Marts) -> str:
    (listed,) = marts.rows(
        """
        select sum(measured_value) as measured, sum(extended_value) as extended
        from churn_scores
        where customer_id in (select customer_id from churn_shortlist where arm = 'contact')
        """
    )
    if not listed["extended"]:
        return ""
    return (
        f" Of the list's value at stake, {marts.amount(listed['measured'])} falls in the next "
        f"{counted(marts.run['value_days'], 'day')}, which can be tested. The other "
        f"{marts.amount(listed['extended'])} extends that to a year."
    )


def _profit(marts: Marts, curve: list[Row]) -> Chart:
    run = marts.run
    peak = next((row for row in curve if row["is_break_even"]), None)
    best = peak["customers_contacted"] if peak else 0
    note = "No contact is expected to pay, so profit falls from the first one."
    if peak:
        note = (
            f"Profit peaks at {marts.amount(peak['expected_profit'])} with "
            f"{counted(best, 'contact')}. After that, each costs more than it should return."
        )
    if isinstance(marts.settings["capacity"], dict):
        note += " Past this list, the curve draws on every segment, with places or not."
    if run["budget"] is not None:
        note += " The curve knows no budget, so this list may lie below it."
    # A peak far beyond capacity would squeeze the lists that can be sent into a corner.
    shown = _up_to(curve, min(1.5 * best, 3 * run["capacity"]) or run["capacity"])

    def draw(axes: Axes) -> None:
        _running_total(axes, shown, "expected_profit", "Expected profit", marts.amount)
        if peak and peak in shown:
            charts.mark(axes, best, peak["expected_profit"], GREEN, f"Most profit: {whole(best)}")
        if listed := run["customers_listed"]:
            charts.mark(axes, listed, run["expected_profit"], ORANGE, f"This list: {whole(listed)}")

    return chart("profit", "Profit by length of the list", note, draw)


def _reach(run: Row, curve: list[Row]) -> Chart:
    def draw(axes: Axes) -> None:
        shown = _up_to(curve, 3 * run["capacity"])
        _running_total(axes, shown, "expected_churners", "Expected churners", whole)
        for row in (row for row in shown if row["is_capacity"]):
            depth = row["customers_contacted"]
            charts.mark(axes, depth, row["expected_churners"], ORANGE, f"Capacity: {whole(depth)}")

    note = "Forecast: the sum of the chances of churn, from the top of the list down."
    return chart("reach", "Churners reached, by length of the list", note, draw)


def _up_to(curve: list[Row], depth: float) -> list[Row]:
    return curve[: max(sum(row["customers_contacted"] <= depth for row in curve), LEAST_POINTS)]


def _running_total(
    axes: Axes, curve: list[Row], name: str, title: str, written: wording.Format
) -> None:
    depths, totals = [0, *column(curve, "customers_contacted")], [0, *column(curve, name)]
    axes.axhline(0, color=charts.GREY, linewidth=0.8)
    axes.plot(depths, totals, color=BLUE, gid="model")
    charts.x_axis(axes, "Customers contacted", charts.compact, is_whole=True)
    charts.y_axis(axes, title, charts.compact, written)
    axes.margins(x=0)


def _sensitivity(marts: Marts) -> Chart:
    """For a given list, profit is a straight line in the save rate."""
    run = marts.run
    floor, slope = run["profit_saving_none"], run["profit_saving_all"] - run["profit_saving_none"]
    # With several offers or a learned effect, this is the one rate that would earn as much.
    priced_at = round((run["expected_profit"] - floor) / slope, 9) if slope else 0
    note = (
        f"At half the save rate it would earn {marts.amount(floor + slope * priced_at / 2)}, and "
        f"with nobody saved it would cost {marts.amount(-floor)}. A list made for a lower rate "
        "may be shorter, and do better."
    )

    def draw(axes: Axes) -> None:
        rates = [(min(1, 2 * priced_at) or 1) * step / 20 for step in range(21)]
        axes.axhline(0, color=charts.GREY, linewidth=0.8)
        axes.plot(rates, [floor + slope * one for one in rates], color=BLUE, gid="model")
        basis = "Assumed" if run["offer_stage"] == "assumed" else "Learned"
        name = f"{basis}: {rate(round(priced_at, 3))}"
        charts.mark(axes, priced_at, run["expected_profit"], INK, name)
        if slope > 0:
            needed = -floor / slope
            charts.mark(axes, needed, 0, GREEN, f"Break-even: {fine_percent(needed)}")
        charts.x_axis(axes, "Save rate", rate)
        charts.y_axis(axes, "Expected profit", charts.compact, marts.amount)
        axes.margins(x=0)

    return chart("sensitivity", "This same list, if the save rate is different", note, draw)


def _value_check(marts: Marts) -> list[Block]:
    if not (check := marts.value_check):
        return []
    rows = [
        {"basis": "Forecast", "gap": check["claimed_gap"], "gap_low": None, "gap_high": None},
        {"basis": "Observed"}
        | {f"gap{end}": check[f"observed_gap{end}"] for end in ("", "_low", "_high")},
    ]
    note = (
        f"Revenue lost in {counted(marts.run['value_days'], 'day')} by each of "
        f"{counted(check['churners'], 'churner')} on a held-out list, against stayers of like "
        "risk. Until a control group has measured it, this is the most that a save can earn."
    )
    columns = [label("Basis", "basis"), with_interval("Revenue lost", "gap", marts.amount)]
    return [Table("value-check", "What a churn really cost", note, rows, columns, is_wide=False)]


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
    length = whole(rows[0]["customers_contacted"])
    note = f"Observed: what a list of {length} would have reached in the test."
    if marts.settings["list_filter"]:
        note += " It is drawn without today's filter."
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
