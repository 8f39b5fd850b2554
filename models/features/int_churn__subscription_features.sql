{{ config(enabled=churn.has_subscriptions()) }}

with periods as (
    select
        *,
        is_paid and not {{ churn.is_within_grace('customer_covered_until', 'started_at') }} as is_return
    from {{ ref('churn', 'int_churn__known_periods') }}
),

switches as (
    select * from {{ ref('churn', 'int_churn__plan_switches') }}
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
        {{ churn.exact_sum('open_amount', 'is_held') }} as monthly_amount
    from periods
    group by customer_id, snapshot_date
),

moves as (
    select
        customer_id,
        snapshot_date,
        age,
        price_move,
        true as is_plan_change
    from switches
    union all
    select
        customer_id,
        snapshot_date,
        age,
        amount - previous_amount as price_move,
        false as is_plan_change
    from periods
    where is_paid and amount <> previous_amount
),

changes as (
    select
        customer_id,
        snapshot_date,
        count(*) filter (where is_plan_change) as plan_changes,
        count(*) filter (where price_move > 0) as upgrades,
        count(*) filter (where price_move < 0) as downgrades,
        min(age) as days_since_plan_change
    from moves
    group by customer_id, snapshot_date
)

select
    history.*,
    coalesce(changes.plan_changes, 0) as plan_changes,
    coalesce(changes.upgrades, 0) as upgrades,
    coalesce(changes.downgrades, 0) as downgrades,
    changes.days_since_plan_change
from history
left join changes on history.customer_id = changes.customer_id and history.snapshot_date = changes.snapshot_date
