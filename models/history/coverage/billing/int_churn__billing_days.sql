{{ config(enabled=churn.has_subscriptions()) }}

{% set never = churn.date_literal('2999-12-31') %}

with paid as (
    select * from {{ ref('churn', 'int_churn__billing_rows') }}
    where is_paid and started_at < coalesce({{ churn.date_literal(churn.setting('as_of')) }}, {{ churn.today() }} + 1)
),

moments as (
    select
        customer_id,
        cast(started_at as date) as billing_date,
        coalesce(cast(ended_at as date), {{ never }}) as covers_until_date,
        false as is_end,
        cast(null as string) as end_reason
    from paid
    union all
    select
        customer_id,
        cast(ended_at as date) as billing_date,
        cast(null as date) as covers_until_date,
        true as is_end,
        end_reason
    from paid
    where ended_at is not null
),

days as (
    select
        customer_id,
        billing_date,
        max(covers_until_date) as covers_until_date,
        bool_or(not is_end) as is_start,
        bool_or(is_end) as is_end,
        count(end_reason) > 0 as has_reason,
        bool_or({{ churn.is_ignored_end('end_reason') }}) as is_ignored
    from moments
    group by customer_id, billing_date
)

select
    customer_id,
    billing_date,
    is_start,
    is_end,
    has_reason,
    is_ignored,
    row_number() over forwards = 1 as is_first,
    case
        when max(covers_until_date) over forwards > billing_date then 0
        else {{ churn.days_between('billing_date', 'min(case when is_start then billing_date end) over later_days') }}
    end as gap_days
from days
window
    forwards as (partition by customer_id order by billing_date),
    later_days as (partition by customer_id order by billing_date desc rows between unbounded preceding and 1 preceding)
