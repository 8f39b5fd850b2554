{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select
        *,
        coalesce(greatest({{ churn.days_between('first_date', 'as_of_date') }}, 0), 0) as history_days,
        3 * ({{ churn.setting('horizon_days') }} + late_days) + {{ churn.least_history_days() }} as needed_days
    from {{ ref('churn', 'int_churn__coverage') }}
),

daily_volume as (
    select * from {{ ref('churn', 'int_churn__daily_volume') }}
),

longest_gap as (
    select coalesce(max(gap_days), 1) as gap_days
    from (
        select {{ churn.days_between('lag(volume_date) over (order by volume_date)', 'volume_date') }} as gap_days
        from daily_volume
        where not is_stray
    ) as gaps
)

select
    'note' as severity,
    'stray dates' as subject,
    'Left out ' || sum(row_count) || ' rows with stray dates, between ' || min(volume_date) || ' and '
    || max(volume_date) || ': they lie after today, or far from all the rest.' as message
from daily_volume
where is_stray
having count(*) > 0

union all
select
    'error' as severity,
    'churn_horizon_days' as subject,
    'The history is too short. Training, validation and test need ' || needed_days
    || ' days before the as-of date, and the data has ' || history_days
    || '. Supply more history, or lower churn_horizon_days'
    || case when late_days > 0 then ', churn_late_days (now ' || late_days || ')' else '' end
    || ' or churn_active_days.' as message
from coverage
where history_days < needed_days and {{ not churn.setting('snapshots') }}

union all
select
    'error' as severity,
    'churn_late_days' as subject,
    'churn_late_days hides the whole active window. Lower it below churn_active_days, or give recorded_at.' as message
from coverage
where blind_days >= {{ churn.setting('active_days') }} and {{ not churn.has_subscriptions() }}

union all
select
    -- A subscription can run on with no new row. Silence after a log has ended would all read as churn.
    '{{ "warning" if churn.has_subscriptions() else "error" }}' as severity,
    'churn_as_of' as subject,
    'churn_as_of is ' || coverage.as_of_date || ', but the data ends on ' || coverage.last_date
    || '. Set it to the first day that the data does not fully cover.' as message
from coverage
cross join longest_gap
where {{ churn.days_between('coverage.last_date', 'coverage.as_of_date') }} > greatest(longest_gap.gap_days, 4)
