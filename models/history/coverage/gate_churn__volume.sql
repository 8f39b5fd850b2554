{{ config(enabled=churn.has_events()) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

-- Every day before the as-of date, silent ones included.
days as (
    select
        ages.n as age,
        {{ churn.add_days('coverage.as_of_date', '-ages.n') }} as volume_date,
        coalesce(volume.activity_count, 0) as activity_count
    from coverage
    inner join {{ churn.numbers(1, 3660) }} as ages
        on ages.n <= {{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }}
    left join {{ ref('churn', 'int_churn__daily_volume') }} as volume
        on volume.volume_date = {{ churn.add_days('coverage.as_of_date', '-ages.n') }}
),

-- Each day is held against the same weekday of the half year before, so weekends are expected to be quiet.
expected as (
    select
        days.age,
        days.volume_date,
        days.activity_count,
        median(earlier.activity_count) as usual_count
    from days
    cross join {{ churn.numbers(1, 26) }} as weeks_back
    left join days as earlier on days.age + 7 * weeks_back.n = earlier.age
    group by days.age, days.volume_date, days.activity_count
),

weeks as (
    select
        *,
        sum(activity_count) over this_week < 0.1 * sum(usual_count) over this_week
        and sum(usual_count) over this_week >= 30 as ends_a_quiet_week
    from expected
    window this_week as (order by age rows between current row and 6 following)
),

-- A run of quiet weeks shares one key.
runs as (
    select
        *,
        age - row_number() over (order by age) as run_key
    from weeks
    where ends_a_quiet_week
),

collapses as (
    select
        {{ churn.add_days('min(volume_date)', -6) }} as first_date,
        max(volume_date) as last_date,
        min(age) = 1 and {{ churn.setting('as_of') is none }} as is_blocking
    from runs
    group by run_key
)

select
    case when is_blocking then 'error' else 'warning' end as severity,
    cast(first_date as string) as subject,
    'From ' || first_date || ' to ' || last_date || ' the log holds under a tenth of its usual activity. '
    || case
        when is_blocking
            then
                'An outage would be scored as churn. Repair the feed, or set churn_as_of to ' || first_date
                || '. If the lull is real, set churn_as_of to ' || {{ churn.add_days('last_date', 1) }} || '.'
        else 'If that was an outage, labels and features near those days overstate churn.'
    end as message
from collapses
