{{ config(enabled=churn.has_subscriptions()) }}

{% set in_order = [
    'subscription_id', 'plan', 'monthly_amount', 'uncovered_at', 'term_months', 'notice_at', 'end_reason'
] | join(' nulls last, ') ~ ' nulls last' %}

with subscriptions as (
    select * from {{ ref('churn', 'stg_churn__subscriptions') }}
),

starts as (
    select distinct
        customer_id,
        cast(started_at as date) as start_date
    from subscriptions
),

-- Some systems write a period's last day as its end, and others the first day of the next.
convention as (
    select count(next_day.customer_id) > greatest(count(same_day.customer_id), count(*) / 20) as is_end_inclusive
    from subscriptions
    left join starts as same_day
        on
            subscriptions.customer_id = same_day.customer_id
            and cast(subscriptions.ended_at as date) = same_day.start_date
    left join starts as next_day
        on
            subscriptions.customer_id = next_day.customer_id
            and cast(subscriptions.ended_at as date) + 1 = next_day.start_date
    where cast(subscriptions.ended_at as date) > cast(subscriptions.started_at as date)
),

ended as (
    select
        subscriptions.*,
        subscriptions.ended_at as stated_end_at,
        case
            when convention.is_end_inclusive then cast(cast(subscriptions.ended_at as date) + 1 as timestamp)
            else subscriptions.ended_at
        end as uncovered_at,
        lower(coalesce(subscriptions.plan, '')) as plan_name
    from subscriptions
    cross join convention
)

select
    customer_id,
    row_number() over (
        partition by customer_id
        order by started_at, {{ in_order }}
    ) as line_number,
    row_number() over (
        partition by customer_id, started_at, subscription_id, plan, monthly_amount
        order by {{ in_order }}
    ) as copy_number,
    subscription_id,
    started_at,
    uncovered_at as ended_at,
    stated_end_at,
    plan,
    monthly_amount,
    term_months,
    notice_at,
    end_reason,
    coalesce(monthly_amount > 0, regexp_extract(plan_name, '^free(mium)?($|[^a-z])', 0) = '')
    and regexp_extract(plan_name, '(^|[^a-z])trial(ing)?($|[^a-z])', 0) = ''
    -- A one-off charge covers no time.
    and coalesce(uncovered_at > started_at, true) as is_paid
from ended
