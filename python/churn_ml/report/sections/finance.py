"""The business as a whole, oldest first: how churn has moved, each cohort, and what is to come."""

from matplotlib.axes import Axes

from churn_ml.report import charts, wording
from churn_ml.report.blocks import Block, Chart, Column, Section, Table, label, with_interval
from churn_ml.report.charts import BLUE, ORANGE, chart
from churn_ml.report.marts import Marts, Row, column
from churn_ml.report.trend import COMPARED, period_name, periods, trend
from churn_ml.report.wording import counted, month, percent, whole

SHOWN_COHORTS, SHOWN_SEGMENTS = 16, 20
AGES = (1, 3, 6, 12)


def section(marts: Marts) -> Section | None:
    blocks: list[Block] = [*_trends(marts), *_cohorts(marts), *_outlook(marts)]
    lead = (
        "The past is observed, and goes by the calendar rather than by the model's definition of "
        "churn. The outlook is a forecast."
    )
    return Section("finance", "Trend and outlook", lead, blocks) if blocks else None


def _trends(marts: Marts) -> list[Chart]:
    rows, found = periods(marts), trend(marts)
    if not found:
        return []
    period = period_name(rows)

    def draw_losses(axes: Axes) -> None:
        losses = column(rows, "loss_rate")
        axes.plot(column(rows, "month"), losses, "o-", color=BLUE, gid="model", clip_on=False)
        _by_month(axes, f"Lost since the {period} before", 1.15 * max(losses))

    drawn = [chart("trend", f"Customers lost each {period}", found.sentence, draw_losses)]
    paying = [row for row in rows if row["net_retention"] is not None]
    if len(paying) < 2:
        return drawn

    def draw_revenue(axes: Axes) -> None:
        for name, colour in (("net", BLUE), ("gross", ORANGE)):
            kept = column(paying, f"{name}_retention")
            axes.plot(column(paying, "month"), kept, color=colour, label=name.title(), gid=name)
        axes.axhline(1, **charts.REFERENCE)
        _by_month(axes, "Revenue kept")

    last = paying[-1]
    note = (
        f"Observed: in {month(last['month'])}, the customers of the {period} before brought "
        f"{percent(last['net_retention'])} of the revenue that they had then, or "
        f"{percent(last['gross_retention'])} not counting any increases."
    )
    if _shared_ids(marts):
        note += " A shared id such as a till counts as one customer here, and may flatter these."
    return [*drawn, chart("revenue", f"Revenue kept each {period}", note, draw_revenue)]


def _by_month(axes: Axes, title: str, top: float | None = None) -> None:
    charts.date_axis(axes, month)
    charts.y_axis(axes, title, wording.rate)
    if top:
        axes.set_ylim(0, top)


def _cohorts(marts: Marts) -> list[Table]:
    if not marts.has("churn_cohorts"):
        return []
    kept = ", ".join(
        f"sum(customers) filter (months_since = {age})::double as kept_{age}" for age in AGES
    )
    cohorts = marts.rows(
        f"""
        select cohort_month, sum(customers) filter (months_since = 0)::double as size, {kept}
        from churn_cohorts
        group by cohort_month
        order by cohort_month
        """
    )
    # The first also holds everyone who came before the data, so it is like no other.
    first, *later = cohorts
    if not later:
        return []
    step = -(-len(later) // SHOWN_COHORTS)
    step = 1 if step == 1 else 3 * -(-step // 3)
    groups = [later[start : start + step] for start in range(0, len(later), step)]
    rows = [
        _joined([first]) | {"name": f"By {month(first['cohort_month'])}"},
        *map(_joined, groups),
    ]
    columns = [
        label("Joined", "name"),
        Column("Customers", "size", whole),
        *(Column(f"After {counted(age, 'month')}", f"share_{age}", percent) for age in AGES),
    ]
    title = "Cohorts: who is still a customer"
    return [Table("cohorts", title, _cohort_sentence(later), rows, columns, is_wide=False)]


def _joined(cohorts: list[Row]) -> Row:
    """A share is given once all of them have reached that age."""
    size = sum(column(cohorts, "size"))
    months = dict.fromkeys(month(cohorts[end]["cohort_month"]) for end in (0, -1))
    row = {"name": " to ".join(months), "size": size}
    for age in AGES:
        kept = column(cohorts, f"kept_{age}")
        row[f"share_{age}"] = None if None in kept else sum(kept) / size
    return row


def _cohort_sentence(cohorts: list[Row]) -> str:
    for age in (3, 1):
        aged = [row for row in cohorts if row[f"kept_{age}"] is not None]
        if count := min(COMPARED, len(aged) // 2):
            newest, older = _joined(aged[-count:]), _joined(aged[:-count])
            return (
                f"Observed: of those who joined in {newest['name']}, "
                f"{percent(newest[f'share_{age}'])} were customers {counted(age, 'month')} later, "
                f"against {percent(older[f'share_{age}'])} of earlier cohorts."
            )
    return "Observed. Too few cohorts are old enough to compare."


def _outlook(marts: Marts) -> list[Table]:
    if not marts.has("churn_outlook"):
        return []
    rows = marts.rows("from churn_outlook order by expected_revenue desc, segment")
    expected, at_risk = (
        sum(column(rows, name)) for name in ("expected_revenue", "revenue_at_risk")
    )
    note = (
        f"Forecast: today's customers should bring {marts.amount(expected)} in the next "
        f"{counted(rows[0]['value_days'], 'day')}, and would bring {marts.amount(at_risk)} more "
        f"if none churned in the next {counted(marts.run['horizon_days'], 'day')}. Ranges are 95% "
        "intervals."
    )
    if not rows[0]["is_season_seen"]:
        note += " The data has not seen this season, so a peak or a lull could fall outside them."
    elif abs(off := (rows[0]["year_ago_ratio"] or 1) - 1) >= 0.1:
        note += (
            f" A year ago this season brought {percent(abs(off))} {'more' if off > 0 else 'less'} "
            "than its forecast, and may again."
        )
    if len(rows) > SHOWN_SEGMENTS:
        note += f" These are the largest {SHOWN_SEGMENTS} of {whole(len(rows))} segments."
    columns = [
        label(
            "Segment", "segment", lambda name: wording.text(name, 60) if rows[1:] else "Everyone"
        ),
        Column("Customers", "customers", whole),
        with_interval("Expected revenue", "expected_revenue", marts.amount),
        Column("At risk", "revenue_at_risk", marts.amount),
    ]
    note += _shared_revenue(marts) + _tested_forecast(marts)
    return [Table("outlook", "Outlook", note, rows[:SHOWN_SEGMENTS], columns)]


def _shared_ids(marts: Marts) -> list[Row]:
    return marts.rows("from churn_scores where kept_off_because = 'shared id' order by customer_id")


def _shared_revenue(marts: Marts) -> str:
    sentences = ""
    for shared in _shared_ids(marts):
        place = f", under {wording.text(shared['segment'], 60)}" if shared["segment"] else ""
        for forecast in marts.rows(
            "from churn_forecasts where split = 'live' and customer_id = ?", shared["customer_id"]
        ):
            sentences += (
                f" The total includes {marts.amount(forecast['expected_revenue'])} from a shared "
                f"id such as a till{place}, which the test leaves out."
            )
    return sentences


def _tested_forecast(marts: Marts) -> str:
    for test in marts.rows("from churn_forecast_metrics where method = 'model'"):
        return (
            f" Tested as of {wording.day(test['snapshot_date'])} on "
            f"{counted(test['customers'], 'customer')}, it forecast "
            f"{marts.amount(test['expected_revenue'])}, and {marts.amount(test['actual_revenue'])} "
            "was observed."
        )
    return ""
