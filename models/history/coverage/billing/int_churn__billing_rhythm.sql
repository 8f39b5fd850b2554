{{ config(enabled=churn.has_subscriptions()) }}

with days as (
    select * from {{ ref('churn', 'int_churn__billing_days') }}
),

-- The newest day is left out: an export may write its own date as every open end.
ends as (
    select
        billing_date,
        case when day(billing_date + 1) = 1 then 0 else day(billing_date) end as day_of_month,
        count(*) as customers
    from days
    where
        is_end
        and billing_date < (select max(starts.billing_date) filter (where starts.is_start) from days as starts)
    group by billing_date
),

beats as (
    select
        day_of_month,
        count(*) as dates,
        sum(customers) / sum(sum(customers)) over () as share,
        greatest({% for place in range(3) -%}
            sum(customers) filter (where month(billing_date) % 3 = {{ place }}){{ ', ' if not loop.last }}
        {%- endfor %}) / sum(customers) as quarterly_share
    from ends
    group by day_of_month
)

select
    max(case when quarterly_share >= 0.8 then 3 else 1 end) as period_months,
    max(day_of_month) as billing_day_of_month,
    coalesce(max(share) = 1, false) as is_strict
from beats
where share >= 0.8 and dates >= 3
