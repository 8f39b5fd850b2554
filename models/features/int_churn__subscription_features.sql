{{ config(enabled=churn.has_subscriptions()) }}

{% set in_order -%}
    partition by customer_id, snapshot_date
    order by started_at, ended_at nulls last, monthly_amount nulls first, plan nulls first
{%- endset %}

with population as (
    select * from {{ ref('churn', 'int_churn__cohort') }}
),

subscriptions as (
    select * from {{ ref('churn', 'int_churn__subscriptions') }}
),

known_rows as (
    select
        population.customer_id,
        population.snapshot_date,
        subscriptions.started_at,
        subscriptions.plan,
        subscriptions.monthly_amount,
        case when {{ churn.is_known_at('subscriptions.ended_at', 'population') }} then subscriptions.ended_at end
            as ended_at
    from population
    inner join subscriptions
        on
            population.customer_id = subscriptions.customer_id
            and {{ churn.is_known_at('subscriptions.started_at', 'population') }}
),

steps as (
    select
        *,
        {{ churn.days_between('started_at', 'snapshot_date') }} as age,
        row_number() over in_order as position,
        plan <> lag(plan) over in_order as is_plan_change,
        monthly_amount - lag(monthly_amount) over in_order as price_move,
        started_at > {{ churn.renewal_deadline('max(coalesce(ended_at, snapshot_date)) over earlier_rows') }}
            as is_return
    from known_rows
    window
        in_order as ({{ in_order }}),
        earlier_rows as ({{ in_order }} rows between unbounded preceding and 1 preceding)
)

select
    customer_id,
    snapshot_date,
    max(age) as days_since_first_subscription,
    coalesce(min(age) filter (where is_return), max(age)) as days_subscribed_unbroken,
    min(age) as days_since_renewal,
    count(*) filter (where is_return) as earlier_lapses,
    count(*) filter (where ended_at is null) as open_subscriptions,
    max_by(plan, case when plan is not null then position end) as subscription_plan,
    count(*) filter (where is_plan_change) as plan_changes,
    -- Between two billing rows none is open, and the last price still stands.
    coalesce(
        {{ churn.exact_sum('monthly_amount', 'ended_at is null') }},
        max_by(monthly_amount, case when monthly_amount is not null then position end)
    ) as monthly_amount,
    count(*) filter (where price_move > 0) as upgrades,
    count(*) filter (where price_move < 0) as downgrades,
    min(age) filter (where is_plan_change or price_move <> 0) as days_since_plan_change
from steps
group by customer_id, snapshot_date
