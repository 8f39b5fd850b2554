{{ config(enabled=churn.has_subscriptions()) }}

with periods as (
    select * from {{ ref('churn', 'int_churn__known_periods') }}
    where is_paid and plan is not null
),

numbered as (
    select
        *,
        sum(case when {{ churn.is_within_grace('plan_covered_until', 'started_at') }} then 0 else 1 end)
            over in_order as run,
        row_number() over in_order as position
    from periods
    window in_order as (partition by customer_id, snapshot_date, plan order by started_at, subscription_id nulls first)
),

-- A run is a customer's unbroken time on one plan.
runs as (
    select
        customer_id,
        snapshot_date,
        plan,
        min(started_at) as first_started_at,
        max(started_at) as last_started_at,
        max(coalesce(ended_at, cast(snapshot_date as timestamp))) as covered_until,
        count(ended_at) = count(*) as has_ended,
        min_by(coalesce(subscription_id, ''), position) as first_id,
        max_by(coalesce(subscription_id, ''), position) as last_id,
        nullif(min_by(coalesce(amount, 0), position), 0) as first_amount,
        nullif(max_by(coalesce(amount, 0), position), 0) as last_amount,
        lead(min(started_at)) over (partition by customer_id, snapshot_date, plan order by run) as resumed_at
    from numbered
    group by customer_id, snapshot_date, plan, run
)

select
    taken.customer_id,
    taken.snapshot_date,
    {{ churn.days_between('taken.first_started_at', 'taken.snapshot_date') }} as age,
    taken.first_amount - dropped.last_amount as price_move
from runs as taken
inner join runs as dropped
    on taken.customer_id = dropped.customer_id and taken.snapshot_date = dropped.snapshot_date
where
    taken.plan <> dropped.plan
    and dropped.has_ended
    and taken.first_started_at > dropped.last_started_at
    and taken.covered_until > dropped.covered_until
    and {{ churn.is_within_grace('dropped.covered_until', 'taken.first_started_at') }}
    -- A plan that comes back beside the new one was only on a break.
    and coalesce({{ churn.days_between('taken.covered_until', 'dropped.resumed_at') }} >= 0, true)
    and case
        -- Two subscriptions run side by side, unless one is handed over to the other.
        when taken.first_id <> dropped.last_id
            then
                taken.first_started_at
                between dropped.covered_until - interval 1 hour and dropped.covered_until + interval 1 hour
        when taken.first_id = '' then {{ churn.days_between('dropped.covered_until', 'taken.first_started_at') }} >= 0
        else true
    end
qualify row_number() over (
    partition by taken.customer_id, taken.snapshot_date, taken.plan, taken.first_started_at
    order by dropped.last_amount desc nulls last
) = 1
