{{ config(enabled=churn.has_subscriptions()) }}

with known as (
    select
        subscriptions.customer_id,
        subscriptions.started_at,
        subscriptions.plan,
        subscriptions.monthly_amount,
        coverage.as_of_date,
        case when subscriptions.ended_at < coverage.as_of_date then subscriptions.ended_at end as ended_at
    from {{ ref('churn', 'stg_churn__subscriptions') }} as subscriptions
    inner join {{ ref('churn', 'int_churn__coverage') }} as coverage
        on subscriptions.started_at < coverage.as_of_date
),

renewals as (
    select
        ended.customer_id,
        ended.ended_at,
        max(renewed.started_at) as renewed_at
    from known as ended
    inner join known as renewed
        on
            ended.customer_id = renewed.customer_id
            and ended.ended_at < renewed.started_at
            and renewed.started_at <= {{ churn.renewal_deadline('ended.ended_at') }}
    group by ended.customer_id, ended.ended_at
)

select
    known.customer_id,
    known.started_at,
    known.ended_at,
    known.plan,
    known.monthly_amount,
    -- For labels: the end, carried over a short gap. Null while a renewal could still come.
    case
        when {{ churn.renewal_deadline('known.ended_at') }} < known.as_of_date
            then coalesce(renewals.renewed_at, known.ended_at)
    end as covered_until
from known
left join renewals on known.customer_id = renewals.customer_id and known.ended_at = renewals.ended_at
