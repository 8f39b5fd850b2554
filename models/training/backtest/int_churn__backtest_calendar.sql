-- The build's own calendar, moved back a week at a time for as long as the history allows.
{{ config(enabled=churn.has_backtest()) }}

with calendar as (
    select * from {{ ref('churn', 'int_churn__calendar') }}
    where split <> 'live'
    qualify split <> 'test' or snapshot_date = min(snapshot_date) over (partition by split)
),

moved as (
    select
        calendar.split,
        {{ churn.add_days('max(calendar.snapshot_date) over (partition by weeks.n)', '-7 * weeks.n') }}
            as backtest_date,
        {{ churn.add_days('calendar.snapshot_date', '-7 * weeks.n') }} as snapshot_date,
        {{ churn.add_days('calendar.cutoff_date', '-7 * weeks.n') }} as cutoff_date,
        case
            when calendar.snapshot_date = max(calendar.snapshot_date) over (partition by calendar.split)
                then {{ churn.least_history_days() }}
            else {{ churn.setting('active_days') }}
        end as needed_history_days
    from calendar
    cross join {{ churn.numbers(1, churn.setting('backtest_snapshots')) }} as weeks
)

select
    moved.backtest_date,
    moved.split,
    moved.snapshot_date,
    moved.cutoff_date
from moved
inner join {{ ref('churn', 'int_churn__coverage') }} as coverage
    on {{ churn.days_between('coverage.first_date', 'moved.snapshot_date') }} >= moved.needed_history_days
qualify bool_or(moved.split = 'train') over (partition by moved.backtest_date)
