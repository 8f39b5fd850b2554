{{ config(enabled=churn.is_dated(), materialized='churn_light_view') }}

with cohort as (
    select
        cohort.customer_id,
        cohort.snapshot_date,
        cohort.cutoff_date,
        {{ churn.add_days('calendar.cutoff_date', '-calendar.value_days') }} as past_date,
        {{ churn.add_days('cohort.snapshot_date', 'calendar.value_days') }} as value_date,
        {{ churn.add_days('cohort.snapshot_date', 'calendar.horizon_days') }} as horizon_date,
        {{ churn.add_days('cohort.snapshot_date', 'calendar.follow_up_days') }} as follow_up_date,
        {{ churn.add_days('cohort.snapshot_date', 'floor((calendar.horizon_days + calendar.follow_up_days) / 2)') }}
            as middle_date
    from {{ ref('churn', 'int_churn__revenue_cohort') }} as cohort
    inner join {{ ref('churn', 'int_churn__revenue_calendar') }} as calendar
        on cohort.snapshot_date = calendar.snapshot_date
),

revenue as (
    select * from {{ ref('churn', 'int_churn__revenue') }}
    where customer_id in (select cohort.customer_id from cohort)
)

select
    cohort.customer_id,
    cohort.snapshot_date,
    {% for name, start, end in [
        ('early', 'cohort.snapshot_date', 'least(cohort.horizon_date, cohort.value_date)'),
        ('later', 'cohort.horizon_date', 'cohort.follow_up_date'),
    ] %}
        {{ churn.revenue_between(start, end) }} as {{ name }}_revenue,
        -- With `filter`, DuckDB would first list the distinct days outside the window too.
        count(distinct case
            when revenue.daily_amount is not null and {{ churn.days_in_common('revenue', start, end) }} > 0
                then revenue.first_date
        end) as {{ name }}_visits,
    {% endfor %}
    {{ churn.revenue_between('cohort.middle_date', 'cohort.follow_up_date') }} as last_revenue,
    {{ churn.revenue_between('cohort.past_date', 'cohort.cutoff_date') }} as past_revenue,
    {{ churn.revenue_between('cohort.snapshot_date', 'cohort.value_date') }} as actual_revenue
from cohort
left join revenue
    on
        cohort.customer_id = revenue.customer_id
        and cohort.past_date <= revenue.last_date
        and cohort.follow_up_date > revenue.first_date
group by cohort.customer_id, cohort.snapshot_date
