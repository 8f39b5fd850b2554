{{ config(enabled=churn.has_subscriptions()) }}

with calendar as (
    select distinct
        snapshot_date,
        cutoff_date
    from {{ ref('churn', 'int_churn__calendar') }}
),

subscriptions as (
    select * from {{ ref('churn', 'int_churn__subscriptions') }}
),

held as (
    select
        subscriptions.customer_id,
        calendar.snapshot_date,
        calendar.cutoff_date,
        coalesce(subscriptions.monthly_amount, 1) as weight,
        coalesce({{ churn.is_known_at('subscriptions.notice_at', 'calendar') }}, false) as has_notice
    from calendar
    inner join subscriptions on {{ churn.is_known_at('subscriptions.started_at', 'calendar') }}
    where subscriptions.is_paid and not coalesce({{ churn.is_known_at('subscriptions.ended_at', 'calendar') }}, false)
)

select
    customer_id,
    snapshot_date,
    cutoff_date,
    -- Notice on an add-on is not notice to leave, and an add-on often has none when the main plan does.
    2 * coalesce({{ churn.exact_sum('weight', 'has_notice') }}, 0) > {{ churn.exact_sum('weight') }} as has_given_notice
from held
group by customer_id, snapshot_date, cutoff_date
