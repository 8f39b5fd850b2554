{{ config(enabled=churn.has_subscriptions()) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

days as (
    select
        days.*,
        days.is_end and coalesce(days.gap_days > coverage.grace_days, true) as is_lapse,
        coalesce(is_lapse and days.gap_days <= 92 and not days.has_reason, false) as is_unexplained_break,
        {{ churn.add_days('days.billing_date', 'days.gap_days') }} as return_date
    from {{ ref('churn', 'int_churn__billing_days') }} as days
    inner join coverage on days.billing_date < coverage.as_of_date
),

moves as (
    select
        billing_date as move_date,
        cast(is_first as integer) - cast(is_lapse as integer) as holding,
        cast(is_unexplained_break as integer) as away
    from days
    where is_first or is_lapse
    union all
    select
        return_date as move_date,
        1 as holding,
        -cast(is_unexplained_break as integer) as away
    from days
    where is_lapse and return_date is not null
),

levels as (
    select
        move_date as first_date,
        lead(move_date) over (order by move_date) as end_date,
        sum(sum(away)) over (order by move_date) as customers,
        sum(sum(holding + away)) over (order by move_date) as all_customers
    from moves
    group by move_date
)

select
    first_date,
    end_date,
    cast(customers as bigint) as customers
from levels
where all_customers > 0
qualify customers >= 20 and customers / all_customers > 0.01 + 3 * median(customers / all_customers) over ()
