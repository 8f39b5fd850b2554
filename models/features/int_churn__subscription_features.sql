{{ config(enabled=churn.has_subscriptions()) }}

with periods as (
    select
        *,
        is_paid and not {{ churn.is_within_grace('customer_covered_until', 'started_at') }} as is_return,
        -- Rounding and exchange rates move a price by less.
        case when is_paid and abs(amount - previous_amount) > 0.01 * previous_amount then amount - previous_amount end
            as price_move
    from {{ ref('churn', 'int_churn__known_periods') }}
),

switches as (
    select
        customer_id,
        snapshot_date,
        count(*) as plan_changes,
        count(*) filter (where price_move > 0) as upgrades,
        count(*) filter (where price_move < 0) as downgrades,
        min(age) as days_since_change
    from {{ ref('churn', 'int_churn__plan_switches') }}
    group by customer_id, snapshot_date
),

history as (
    select
        customer_id,
        snapshot_date,
        max(age) as days_since_first_subscription,
        coalesce(min(age) filter (where is_return), max(age) filter (where is_paid)) as days_subscribed_unbroken,
        count(*) filter (where is_return) as earlier_lapses,
        count(*) filter (where not is_paid) as unpaid_periods,
        cast(sum(open_rows) filter (where is_held) as bigint) as open_subscriptions,
        {{ churn.exact_sum('open_amount', 'is_held') }} as monthly_amount,
        count(*) filter (where price_move > 0) as upgrades,
        count(*) filter (where price_move < 0) as downgrades,
        min(age) filter (where price_move <> 0) as days_since_change
    from periods
    group by customer_id, snapshot_date
)

select
    history.customer_id,
    history.snapshot_date,
    history.days_since_first_subscription,
    history.days_subscribed_unbroken,
    history.earlier_lapses,
    history.unpaid_periods,
    history.open_subscriptions,
    history.monthly_amount,
    coalesce(switches.plan_changes, 0) as plan_changes,
    history.upgrades + coalesce(switches.upgrades, 0) as upgrades,
    history.downgrades + coalesce(switches.downgrades, 0) as downgrades,
    least(history.days_since_change, switches.days_since_change) as days_since_plan_change
from history
left join switches on history.customer_id = switches.customer_id and history.snapshot_date = switches.snapshot_date
