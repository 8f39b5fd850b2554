-- The build's own calendar, moved back a week, or a period of its rows, at a time for as long as the history allows.
{{ config(enabled=churn.has_backtest()) }}

with calendar as (
    select * from {{ ref('churn', 'int_churn__calendar') }}
    where split <> 'live'
    qualify split <> 'test' or snapshot_date = min(snapshot_date) over (partition by split)
),

coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

moved as (
    select
        steps.n as step,
        calendar.split,
        coalesce(
            {{ churn.add_months('calendar.snapshot_date', '-steps.n * coverage.period_months') }},
            {{ churn.add_days('calendar.snapshot_date', '-steps.n * greatest(7, coverage.period_days)') }}
        ) as snapshot_date,
        calendar.snapshot_date = max(calendar.snapshot_date) over (partition by calendar.split) as is_newest
    from calendar
    cross join coverage
    cross join {{ churn.numbers(1, churn.setting('backtest_snapshots')) }} as steps
),

windows as (
    select
        max(moved.snapshot_date) over (partition by moved.step) as backtest_date,
        moved.split,
        moved.snapshot_date,
        {{ churn.windows_at('moved.snapshot_date') }},
        {{ churn.days_between('coverage.first_date', 'moved.snapshot_date') }}
        * case when moved.is_newest then 2 else 1 end >= coverage.active_days as has_history
    from moved
    cross join coverage
)

select
    windows.backtest_date,
    windows.split,
    windows.snapshot_date,
    windows.cutoff_date,
    windows.active_days,
    windows.horizon_days
from windows
anti join {{ ref('churn', 'int_churn__possible_snapshots') }} as possible
    on windows.snapshot_date = possible.snapshot_date and possible.is_in_outage
where windows.has_history
qualify
    bool_or(windows.split = 'train') over (partition by windows.backtest_date)
    and bool_or(windows.split = 'validation') over (partition by windows.backtest_date)
    and bool_or(windows.split = 'test') over (partition by windows.backtest_date)
