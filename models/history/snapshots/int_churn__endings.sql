{{ config(enabled=churn.has_subscriptions()) }}

with population as (
    select * from {{ ref('churn', 'int_churn__population') }}
),

subscriptions as (
    select * from {{ ref('churn', 'int_churn__subscriptions') }}
),

windows as (
    select distinct
        snapshot_date,
        {{ churn.add_days('snapshot_date', -churn.in_force('grace_days') - churn.in_force('blind_days')) }}
            as from_date,
        {{ churn.add_days('snapshot_date', 'horizon_days') }} as end_date
    from {{ ref('churn', 'int_churn__calendar') }}
    where is_label_final
),

rows_nearby as (
    select
        subscriptions.*,
        windows.snapshot_date,
        subscriptions.started_at <= windows.end_date as has_begun,
        coalesce(subscriptions.ended_at <= windows.end_date, false) as has_ended
    from windows
    inner join subscriptions
        on
            {{ churn.is_within_grace('windows.end_date', 'subscriptions.started_at') }}
            and coalesce(windows.from_date <= subscriptions.ended_at, true)
),

nearby as (
    select * from rows_nearby
    where is_paid
),

-- A free month on the plan that they paid for is a common offer, and taking it is not leaving.
waived as (
    select distinct
        unpaid.customer_id,
        unpaid.snapshot_date
    from rows_nearby as unpaid
    inner join nearby
        on
            unpaid.customer_id = nearby.customer_id
            and unpaid.snapshot_date = nearby.snapshot_date
            and unpaid.plan = nearby.plan
            and unpaid.started_at > nearby.started_at
    where unpaid.charged_amount = 0 and unpaid.has_begun and not unpaid.has_ended
),

outcomes as (
    select
        customer_id,
        snapshot_date,
        max(started_at) filter (where has_begun) as last_started_at,
        max(ended_at) filter (where has_ended) as last_ended_at,
        min(started_at) filter (where not has_begun) as next_started_at,
        bool_or(has_begun and not has_ended)
        or coalesce({{ churn.is_within_grace('last_ended_at', 'next_started_at') }}, false) as still_holds
    from nearby
    group by customer_id, snapshot_date
),

-- Of the rows that ran to the last, the dearest that gives a reason.
reasons as (
    select
        nearby.customer_id,
        nearby.snapshot_date,
        nearby.end_reason
    from nearby
    inner join outcomes on nearby.customer_id = outcomes.customer_id and nearby.snapshot_date = outcomes.snapshot_date
    where nearby.has_ended and nearby.ended_at > outcomes.last_started_at and nearby.end_reason is not null
    qualify row_number() over (
        partition by nearby.customer_id, nearby.snapshot_date
        order by nearby.monthly_amount desc nulls last, nearby.ended_at desc, nearby.end_reason asc
    ) = 1
)

select
    population.customer_id,
    population.snapshot_date,
    case when waived.customer_id is null then reasons.end_reason else 'free period' end as end_reason,
    waived.customer_id is not null or {{ churn.is_ignored_end('reasons.end_reason') }} as is_ignored
from population
inner join windows on population.snapshot_date = windows.snapshot_date
left join outcomes
    on population.customer_id = outcomes.customer_id and population.snapshot_date = outcomes.snapshot_date
left join reasons on population.customer_id = reasons.customer_id and population.snapshot_date = reasons.snapshot_date
left join waived on population.customer_id = waived.customer_id and population.snapshot_date = waived.snapshot_date
where not coalesce(outcomes.still_holds, false)
