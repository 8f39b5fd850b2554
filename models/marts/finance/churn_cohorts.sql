{{ config(enabled=churn.is_dated()) }}

with months as (
    select * from {{ ref('churn', 'int_churn__customer_months') }}
    where cohort_month is not null
),

seen as (
    select
        cohort_month,
        segment,
        month,
        count(*) filter (where is_active) as customers,
        {{ churn.exact_sum('revenue') }} as revenue
    from months
    group by cohort_month, segment, month
),

last_month as (
    select max(month) as month from months
),

-- A month in which a whole cohort stayed away has a row too.
grid as (
    select
        seen.cohort_month,
        seen.segment,
        seen.customers as cohort_customers,
        0 * seen.revenue as no_revenue,
        steps.n as months_since,
        {{ churn.add_months('seen.cohort_month', 'steps.n') }} as month
    from seen
    cross join last_month
    inner join {{ churn.numbers(0, 1200) }} as steps
        on
            steps.n <= {{ churn.months_between('seen.cohort_month', 'last_month.month') }}
            and steps.n % {{ churn.months_in_a_period() }} = 0
    where seen.month = seen.cohort_month
)

select
    grid.cohort_month,
    grid.months_since,
    grid.segment,
    grid.cohort_customers,
    coalesce(seen.customers, 0) as customers,
    coalesce(seen.customers, 0) / grid.cohort_customers as retention_rate,
    coalesce(seen.revenue, grid.no_revenue) as revenue
from grid
left join seen on grid.cohort_month = seen.cohort_month and grid.segment = seen.segment and grid.month = seen.month
