{{ config(enabled=churn.has_events()) }}

with span as (
    select * from {{ ref('churn', 'int_churn__span') }}
),

-- A scoring-only build keeps the stored model's windows, and has nothing to choose.
events as {{ churn.read_anew() }} (
    select
        customer_id,
        event_date
    from {{ ref('churn', 'stg_churn__events') }}
    where
        is_activity
        and event_date >= (select span.first_date from span)
        and known_date < (select span.as_of_date from span)
        and {{ not churn.is_scoring_only() }}
),

sampled as (
    select customer_id from events
    group by customer_id
    order by md5(customer_id)
    limit 5000
),

visits as (
    select
        customer_id,
        event_date,
        lead(event_date) over (partition by customer_id order by event_date) as next_date
    from events
    where customer_id in (select sampled.customer_id from sampled)
    group by customer_id, event_date
)

select
    visits.*,
    case
        when span.period_months is null then {{ churn.days_between('visits.event_date', 'visits.next_date') }}
        else 30 * {{ churn.months_between('visits.event_date', 'visits.next_date') }}
    end as gap_days,
    -- Each repeat customer counts once, or the daily users would speak for everyone.
    1e0 / nullif(count(visits.next_date) over (partition by visits.customer_id), 0) as gap_weight
from visits
cross join span
