{{ config(enabled=churn.has_events(), materialized='churn_light_view') }}

with customers as (
    select
        customer_id,
        sum(row_count) as row_count,
        max(last_date) as last_date
    from {{ ref('churn', 'int_churn__customer_spans') }}
    where is_activity
    group by customer_id
),

largest as (
    select
        *,
        row_count / (select sum(everyone.row_count) from customers as everyone) as row_share
    from customers
    order by row_count desc, customer_id asc
    limit 20
)

-- A real account this large, and active this week, loses nothing by being left off. Once silent, it is listed.
select
    largest.customer_id,
    largest.row_share
from largest
cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
where
    largest.row_share >= 0.05
    and largest.row_count >= 30 * (select min(others.row_count) from largest as others)
    and (select count(*) from customers) >= 100
    and {{ churn.days_between('largest.last_date', 'coverage.as_of_date') }} <= 7
