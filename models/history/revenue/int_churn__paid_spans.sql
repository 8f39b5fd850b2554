{{ config(enabled=churn.has_subscriptions()) }}

with subscriptions as (
    select
        subscriptions.*,
        coverage.as_of_date,
        cast(subscriptions.started_at as date) as first_date
    from {{ ref('churn', 'int_churn__subscriptions') }} as subscriptions
    cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
    where subscriptions.is_paid
),

-- A renewal that comes early takes over from the period before.
renewals as (
    select
        customer_id,
        subscription_id,
        coalesce(plan, '') as plan,
        first_date,
        lead(first_date) over (
            partition by customer_id, subscription_id, coalesce(plan, '') order by first_date
        ) as renewal_date
    from subscriptions
    where subscription_id is not null
    group by customer_id, subscription_id, coalesce(plan, ''), first_date
)

select
    subscriptions.customer_id,
    subscriptions.first_date,
    least(cast(subscriptions.ended_at as date), renewals.renewal_date, subscriptions.as_of_date) as end_date,
    subscriptions.monthly_amount
from subscriptions
left join renewals
    on
        subscriptions.customer_id = renewals.customer_id
        and subscriptions.subscription_id = renewals.subscription_id
        and coalesce(subscriptions.plan, '') = renewals.plan
        and subscriptions.first_date = renewals.first_date
