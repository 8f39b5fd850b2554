{{ config(enabled=churn.has_subscriptions()) }}

{% set reach = 'max(coalesce(ended_at, cast(snapshot_date as timestamp)))' %}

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
        population.cutoff_date,
        subscriptions.subscription_id,
        subscriptions.plan,
        subscriptions.is_paid,
        subscriptions.started_at,
        subscriptions.period_started_at,
        subscriptions.monthly_amount,
        subscriptions.charged_amount,
        subscriptions.term_months,
        case when {{ churn.is_known_at('subscriptions.ended_at', 'population') }} then subscriptions.ended_at end
            as known_end_at
    from population
    inner join subscriptions
        on
            population.customer_id = subscriptions.customer_id
            and {{ churn.is_known_at('subscriptions.started_at', 'population') }}
),

-- Lines of one plan that start together are one period.
periods as (
    select
        customer_id,
        snapshot_date,
        cutoff_date,
        subscription_id,
        plan,
        is_paid,
        started_at,
        min(period_started_at) as period_started_at,
        case when count(known_end_at) = count(*) then max(known_end_at) end as ended_at,
        max(term_months) as term_months,
        -- A discount that comes or goes is no change of price.
        {{ churn.exact_sum('charged_amount') }} as amount,
        {{ churn.exact_sum('monthly_amount', 'known_end_at is null') }} as open_amount,
        count(*) - count(known_end_at) as open_rows
    from known_rows
    group by customer_id, snapshot_date, cutoff_date, subscription_id, plan, is_paid, started_at
),

covered as (
    select
        *,
        {{ reach }} over (
            partition by customer_id, snapshot_date, is_paid
            order by started_at, plan nulls first, subscription_id nulls first
            rows between unbounded preceding and 1 preceding
        ) as customer_covered_until,
        {{ reach }} over (
            partition by customer_id, snapshot_date, is_paid, plan
            order by started_at, subscription_id nulls first
            rows between unbounded preceding and 1 preceding
        ) as plan_covered_until
    from periods
)

select
    *,
    {{ churn.days_between('started_at', 'snapshot_date') }} as age,
    -- Without an id to say so, a row follows another only if that one has ended.
    coalesce(
        case when subscription_id is not null then lag(amount) over same_subscription end,
        case when {{ churn.days_between('plan_covered_until', 'started_at') }} >= 0 then lag(amount) over same_plan end
    ) as previous_amount,
    case
        when started_at = period_started_at
            then lag({{ churn.days_between('period_started_at', 'ended_at') }}) over same_subscription
    end as previous_days,
    lag(ended_at) over same_subscription as previous_ended_at,
    lag(term_months) over same_subscription as previous_term_months,
    -- A renewal that comes early takes over from the period before.
    is_paid and ended_at is null and (
        subscription_id is null
        or started_at = max(case when ended_at is null then started_at end)
            over (partition by customer_id, snapshot_date, is_paid, plan, subscription_id)
    ) as is_held
from covered
window
    same_plan as (
        partition by customer_id, snapshot_date, is_paid, plan order by started_at, subscription_id nulls first
    ),
    same_subscription as (partition by customer_id, snapshot_date, is_paid, plan, subscription_id order by started_at)
