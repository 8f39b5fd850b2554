{% do ref('churn', 'int_churn__training_start') %}
{{ config(enabled=churn.has_events()) }}

{% set horizons = [7, 14, 30, 60, 90, 180, 365, churn.in_force('horizon_days')] | unique | sort %}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

sampled as (
    select customer_id from {{ ref('churn', 'int_churn__events') }}
    group by customer_id
    order by md5(customer_id)
    limit 5000
),

active_days as (
    select
        events.customer_id,
        events.event_date,
        lead(events.event_date) over (partition by events.customer_id order by events.event_date) as next_date
    from {{ ref('churn', 'int_churn__events') }} as events
    inner join sampled on events.customer_id = sampled.customer_id
    where events.is_activity
    group by events.customer_id, events.event_date
),

-- Each customer counts once, or the daily users would speak for everyone.
usual_gap as (
    select
        median(gap_days) as median_gap_days,
        percentile_cont(0.9) within group (order by gap_days) as long_gap_days
    from (
        select median({{ churn.days_between('event_date', 'next_date') }}) as gap_days
        from active_days
        group by customer_id
    ) as by_customer
),

-- Far enough back to see a whole horizon, and then two more in which a churner could return.
trials as (
    select
        horizons.horizon_days,
        {{ churn.add_days('coverage.as_of_date', '-3 * horizons.horizon_days') }} as snapshot_date
    from (values ({{ horizons | join('), (') }})) as horizons (horizon_days)
    cross join coverage
    where {{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }} > 3 * horizons.horizon_days
),

outcomes as (
    select
        trials.horizon_days,
        trials.snapshot_date,
        active_days.next_date is not null as is_seen_again,
        coalesce(active_days.next_date >= {{ churn.add_days('trials.snapshot_date', 'trials.horizon_days') }}, true)
            as churned
    from trials
    inner join active_days
        on
            {{ churn.days_between('active_days.event_date', 'trials.snapshot_date') }}
            between 1 and {{ churn.in_force('active_days') }}
            and coalesce(trials.snapshot_date <= active_days.next_date, true)
)

select
    outcomes.horizon_days,
    outcomes.horizon_days = {{ churn.in_force('horizon_days') }} as is_current,
    outcomes.snapshot_date,
    count(*) as customers,
    count(*) filter (where outcomes.churned) / count(*) as churn_rate,
    count(*) filter (where outcomes.churned and outcomes.is_seen_again)
    / nullif(count(*) filter (where outcomes.churned), 0) as returned_share,
    cast(usual_gap.median_gap_days as double) as median_gap_days,
    cast(usual_gap.long_gap_days as double) as long_gap_days
from outcomes
cross join usual_gap
group by outcomes.horizon_days, outcomes.snapshot_date, usual_gap.median_gap_days, usual_gap.long_gap_days
