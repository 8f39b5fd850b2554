-- One row per invoice line of a subscription, for churn_subscriptions. docs/subscriptions.md explains it.
with lines as (
    select * from {{ source('stripe', 'invoice_lines') }}
),

subscriptions as (
    select * from {{ source('stripe', 'subscriptions') }}
),

prices as (
    select * from {{ source('stripe', 'prices') }}
),

periods as (
    select
        lines.id as line_id,
        subscriptions.customer as customer_id,
        subscriptions.id as subscription_id,
        prices.product as plan,
        lines.amount,
        prices.recurring_interval_count * case prices.recurring_interval
            when 'year' then 12
            when 'month' then 1
            when 'week' then 7 / 28
            when 'day' then 1 / 28
        end as term_months,
        lines.period_start as started_at,
        -- Cancelling at once leaves the line's period as it was billed.
        least(lines.period_end, coalesce(subscriptions.ended_at, lines.period_end)) as ended_at,
        subscriptions.canceled_at as notice_at,
        subscriptions.status,
        subscriptions.cancellation_details_reason,
        min(lines.period_start) over later_lines as next_started_at
    from lines
    inner join subscriptions on lines.parent_subscription_item_details_subscription = subscriptions.id
    inner join prices on lines.pricing_price_details_price = prices.id
    where
        not lines.parent_subscription_item_details_proration
        -- Usage is billed in arrears: its amount was not known when its period began.
        and prices.recurring_usage_type = 'licensed'
        and subscriptions.status not in ('incomplete', 'incomplete_expired')
        and coalesce(lines.period_start < subscriptions.ended_at, true)
    window later_lines as (
        partition by subscriptions.id order by lines.period_start
        range between interval 1 second following and unbounded following
    )
)

select
    line_id,
    customer_id,
    subscription_id,
    started_at,
    ended_at,
    plan,
    -- Leave out the 100 for a currency without cents.
    amount / 100 / term_months as monthly_amount,
    term_months,
    notice_at,
    case
        -- A subscription that is billed again after a gap had only been paused.
        when next_started_at > ended_at then 'paused'
        when next_started_at is null and status = 'paused' then 'paused'
        when next_started_at is null then cancellation_details_reason
    end as end_reason
from periods
