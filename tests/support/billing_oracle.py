"""The rules for subscriptions in plain Python, a customer at a time. It shares no SQL.

It knows no credit lines: tests/history/test_credits.py holds those to the rows that they stand for.
"""

from collections import defaultdict
from itertools import count, pairwise
from types import SimpleNamespace

import pandas as pd

DAY, HOUR = pd.Timedelta(days=1), pd.Timedelta(hours=1)
NEVER = pd.Timestamp("2200-01-01")


def examples(billing, snapshot, as_of, *, horizon, grace, ignored):
    """The population at `snapshot`, indexed by customer, with labels and subscription features."""
    snapshot, as_of = pd.Timestamp(snapshot), pd.Timestamp(as_of)
    customers = _read(billing)
    terms = _terms_known(customers, snapshot)
    window_end = snapshot + horizon * DAY
    found = {}
    for name, rows in customers.items():
        held = [row for row in rows if row.is_paid and row.start < snapshot <= row.end]
        noticed = [row for row in held if row.notice and row.notice < snapshot]
        if held and 2 * _weight(noticed) <= _weight(held):
            known = [row for row in rows if row.start < as_of]
            is_final = window_end + grace * DAY <= as_of
            found[name] = {
                "churned": _churned(known, snapshot, window_end, grace, ignored)
                if is_final
                else None
            } | _features(rows, snapshot, window_end, grace, terms)
    return pd.DataFrame.from_dict(found, orient="index").sort_index()


def assert_same(built, expected):
    def as_lists(frame):
        cells = frame.astype(object).where(frame.notna(), None)
        return cells.to_dict("index")

    assert as_lists(built.set_index("customer_id")[expected.columns]) == as_lists(expected)


def _days(earlier, later):
    return (later.normalize() - earlier.normalize()).days


def _months_on(day, months):
    return day.normalize() + pd.DateOffset(months=months)


def _weight(rows):
    return sum(row.amount or 1 for row in rows)


def _total(rows):
    return sum(row.amount or 0 for row in rows) or None


def _read(billing):
    customers = defaultdict(list)
    billing = billing.drop_duplicates()
    for row in billing.astype(object).where(billing.notna(), None).itertuples():
        customers[row.customer_id].append(
            SimpleNamespace(
                id=row.subscription_id or "",
                plan=row.plan or "",
                start=row.started_at,
                end=row.ended_at or NEVER,
                amount=row.monthly_amount,
                months=row.term_months,
                notice=row.notice_at,
                reason=row.end_reason,
            )
        )
    followed_after = [
        {_days(row.end, other.start) for other in rows}
        for rows in customers.values()
        for row in rows
        if row.end != NEVER and _days(row.start, row.end) > 0
    ]
    same_day, next_day = (sum(gap in gaps for gaps in followed_after) for gap in (0, 1))
    is_inclusive = next_day > max(same_day, len(followed_after) / 20)
    for rows in customers.values():
        for row in rows:
            if is_inclusive and row.end != NEVER:
                row.end = row.end.normalize() + DAY
            is_free = row.plan == "trial" or (row.amount is not None and row.amount <= 0)
            row.is_paid = row.end > row.start and not is_free
    return customers


def _churned(rows, snapshot, window_end, grace, ignored):
    paid = [row for row in rows if row.is_paid]
    free = [row for row in rows if row.amount == 0 and row.start <= window_end < row.end]
    lately = [row for row in paid if row.plan and row.end >= snapshot - grace * DAY]
    if any(it.plan == row.plan and it.start < row.start for row in free for it in lately):
        return False
    begun = [row for row in paid if row.start <= window_end]
    last_end, last_start = max(row.end for row in begun), max(row.start for row in begun)
    if last_end > window_end or any(
        row.start > window_end and _days(last_end, row.start) <= grace for row in paid
    ):
        return False
    explained = [row for row in begun if row.end > last_start and row.reason]
    explained.sort(key=lambda row: (-(row.amount or 0), NEVER - row.end, row.reason))
    return not (explained and explained[0].reason in ignored)


def _term_of(days):
    return days if days < 28 else 30 * round(days / 30.4375)


def _terms_known(customers, snapshot):
    """By plan and term, the (days, is a calendar length) of full periods renewed by then."""
    terms, full_periods, ended_rows = defaultdict(list), 0, 0
    for rows in customers.values():
        paid = [row for row in rows if row.is_paid]
        for row in (row for row in paid if row.end != NEVER):
            ended_rows += 1
            waits = [max(_days(row.end, it.start), 0) for it in paid if _days(row.end, it.end) > 0]
            waits += [_days(row.end, it.start) for it in paid if _days(row.end, it.start) > 0]
            days = _days(row.start, row.end)
            months = round(days / 30.4375)
            is_calendar = _months_on(row.start, months) == row.end.normalize() or (
                row.start.is_month_end and row.end.is_month_end
            )
            is_whole = months > 0 and (is_calendar or days == 30 * months)
            if min(waits, default=99) <= 60 and (is_whole or days in (7, 14, 28, 56, 84, 364, 365)):
                full_periods += 1
                if row.end + min(waits) * DAY < snapshot:
                    terms[row.plan, _term_of(days)].append((days, is_calendar))
    return terms if 4 * full_periods >= ended_rows else {}


def _periods(rows, snapshot):
    """Oldest first. One that had not ended by the snapshot ends at it, and is open."""
    together = defaultdict(list)
    for row in rows:
        together[row.start, row.plan, row.id].append(row)
    return [
        SimpleNamespace(
            start=start,
            plan=plan,
            id=id,
            end=min(max(row.end for row in lines), snapshot),
            open=[row for row in lines if row.end >= snapshot],
            amount=_total(lines),
            months=max((row.months for row in lines if row.months), default=None),
        )
        for (start, plan, id), lines in sorted(together.items())
    ]


def _runs(periods, grace):
    runs = []
    for period in periods:
        if not runs or _days(max(it.end for it in runs[-1]), period.start) > grace:
            runs.append([])
        runs[-1].append(period)
    return runs


def _line(periods, period):
    return [it for it in periods if (it.plan, it.id) == (period.plan, period.id)]


def _features(rows, snapshot, window_end, grace, terms):
    known = [row for row in rows if row.start < snapshot]
    periods = _periods([row for row in known if row.is_paid], snapshot)
    held = [
        period
        for period in periods
        if period.open
        and not (
            period.id and any(it.open and it.start > period.start for it in _line(periods, period))
        )
    ]
    runs = _runs(periods, grace)
    switches = list(_switches(periods, grace))
    moves = switches + list(_price_moves(periods))
    return {
        "days_since_first_subscription": _days(min(row.start for row in known), snapshot),
        "days_subscribed_unbroken": _days(runs[-1][0].start, snapshot),
        "earlier_lapses": len(runs) - 1,
        "unpaid_periods": len(_periods([row for row in known if not row.is_paid], snapshot)),
        "open_subscriptions": sum(len(period.open) for period in held),
        "monthly_amount": _total([row for period in held for row in period.open]),
        "plan_changes": len(switches),
        "upgrades": sum(move > 0 for _, move in moves),
        "downgrades": sum(move < 0 for _, move in moves),
        "days_since_plan_change": min((_days(at, snapshot) for at, _ in moves), default=None),
    } | _term(periods, held, snapshot, window_end, grace, terms)


def _price_moves(periods):
    for position, period in enumerate(periods):
        on_plan = [it for it in periods[:position] if it.plan == period.plan]
        on_line = _line(on_plan, period) if period.id else []
        before = on_line[-1].amount if on_line else None
        if not before and on_plan and all(_days(it.end, period.start) >= 0 for it in on_plan):
            before = on_plan[-1].amount
        if before and period.amount and abs(period.amount - before) > 0.01 * before:
            yield period.start, period.amount - before


def _switches(periods, grace):
    runs = []
    for plan in {period.plan for period in periods} - {""}:
        on_plan = _runs([period for period in periods if period.plan == plan], grace)
        runs += zip(on_plan, [run[0].start for run in on_plan[1:]] + [NEVER], strict=True)
    for new, _ in runs:
        replaced = [old[-1] for old, resumed in runs if _replaces(new, old, resumed, grace)]
        if replaced:
            before = max(period.amount or 0 for period in replaced)
            yield new[0].start, new[0].amount - before if new[0].amount and before else 0


def _replaces(new, old, old_resumed, grace):
    new_end, old_end = (max(period.end for period in run) for run in (new, old))
    first, last = new[0], old[-1]
    if first.plan == last.plan or any(period.open for period in old):
        return False
    if first.start <= last.start or new_end <= old_end or _days(new_end, old_resumed) < 0:
        return False
    if first.id != last.id:
        return abs(first.start - old_end) <= HOUR
    gap = _days(old_end, first.start)
    return gap <= grace and (gap >= 0 or bool(first.id))


def _term(periods, held, snapshot, window_end, grace, terms):
    def rank(period):
        on_plan_since = min(it.start for it in periods if it.plan == period.plan)
        names = (not period.plan, period.plan, snapshot - period.start, not period.id, period.id)
        return -(_total(period.open) or 0), on_plan_since, *names

    main = min(held, key=rank)
    line = [period for period in _line(periods, main) if period.start <= main.start]
    if main.months:
        term, renewal = _stated_term(line, snapshot, grace)
    else:
        term, renewal = _inferred_term(line, snapshot, terms)
    time_of_day = main.start - main.start.normalize()
    return {
        "subscription_plan": main.plan or None,
        "days_since_renewal": _days(main.start, snapshot),
        "months_per_term": term and term / (28 if term < 30 else 30),
        "days_to_renewal": renewal and _days(snapshot, renewal),
        "is_due": renewal and renewal + time_of_day <= window_end,
    }


def _stated_term(line, snapshot, grace):
    anchor, months = line[0].start, line[-1].months
    for before, period in pairwise(line):
        if not (
            (period.months or 0) > 1
            and period.months == before.months
            and not before.open
            and _days(before.end, period.start) <= grace
            and abs(_days(before.start, before.end) - 30.4375 * period.months) > 4
        ):
            anchor = period.start
    if months < 1:
        term = round(28 * months)
        ends = (anchor.normalize() + terms * term * DAY for terms in count(1))
    else:
        term = 30 * months
        ends = (_months_on(anchor, int(terms * months)) for terms in count(1))
        follows_another = len(line) > 1 and not line[-2].open
        if follows_another and anchor == line[-1].start and anchor.is_month_end:
            first = _months_on(anchor, int(months))
            if first < snapshot <= first + pd.offsets.MonthEnd(0):
                return term, snapshot
    return term, next(end for end in ends if end >= snapshot)


def _inferred_term(line, snapshot, terms):
    main, before = line[-1], line[-2] if len(line) > 1 else None
    own = _term_of(_days(before.start, before.end)) if before and not before.open else None
    choices = []
    for (plan, term), seen in terms.items():
        lengths, calendar = zip(*seen, strict=True)
        if term >= 30 and sum(calendar) >= 0.8 * len(seen):
            end = _months_on(main.start, term // 30)
        else:
            end = main.start.normalize() + int(sum(lengths) / len(seen) + 0.5) * DAY
        if plan == main.plan and end + 3 * DAY >= snapshot:
            choices.append((term != own, -len(seen), term, max(end, snapshot)))
    return min(choices)[2:] if choices else (None, None)
