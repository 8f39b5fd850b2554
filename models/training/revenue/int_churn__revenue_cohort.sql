{{ config(enabled=churn.is_dated()) }}

{% set inputs = churn.history_inputs() %}
{% set fitted_rows = churn.setting('max_training_rows') // 15 %}
{% set history = 'int_churn__subscriptions' if churn.has_subscriptions() else 'int_churn__events' %}
{% set stand_ins = dict(inputs, int_churn__calendar='revenue_calendar', **{history: 'sampled_history'}) %}

with revenue_calendar as (
    select * from {{ ref('churn', 'int_churn__revenue_calendar') }}
),

usual as (
    select count(*) / nullif(count(distinct snapshot_date), 0) as customers
    from {{ ref('churn', 'int_churn__population') }}
),

-- Enough that a snapshot holds three times the rows that it is fitted on. The test takes them all.
sampled_customers as (
    select everyone.customer_id
    from (
        select distinct customer_id
        from {{ inputs[history] if churn.has_subscriptions() else churn.customers_of_the_data() }}
    ) as everyone
    cross join usual
    where
        {{ churn.revenue_source() is not none }}
        and {{ churn.digest_fraction("md5('revenue ' || everyone.customer_id)") }} * usual.customers
        < {{ 3 * fitted_rows }}
),

sampled_history as (  -- noqa: ST03
    select * from {{ inputs[history] }}
    where customer_id in (select sampled_customers.customer_id from sampled_customers)
),

labels as ({{ churn.rerun('int_churn__labels', stand_ins) }}),

labelled as (
    select
        labels.*,
        md5(labels.customer_id || ' ' || labels.snapshot_date) as sort_key
    from labels
),

sampled as (
    {{ churn.with_sample('labelled', 'snapshot_date', fitted_rows) }}
),

cohort as (
    select
        sampled.*,
        calendar.split,
        {{ churn.add_days('calendar.cutoff_date', '-calendar.value_days') }} as past_date,
        {{ churn.add_days('sampled.snapshot_date', 'calendar.value_days') }} as value_date,
        {{ churn.add_days('sampled.snapshot_date', 'calendar.horizon_days') }} as horizon_date,
        {{ churn.add_days('sampled.snapshot_date', 'calendar.follow_up_days') }} as follow_up_date,
        {{ churn.add_days('sampled.snapshot_date', 'floor((calendar.horizon_days + calendar.follow_up_days) / 2)') }}
            as middle_date
    from sampled
    inner join revenue_calendar as calendar on sampled.snapshot_date = calendar.snapshot_date
    where sampled.is_fitted or calendar.split = 'test'
),

revenue as (
    select * from {{ ref('churn', 'int_churn__revenue') }}
    where customer_id in (select sampled_customers.customer_id from sampled_customers)
),

spent as (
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
)

select
    spent.*,
    cohort.cutoff_date,
    cohort.split,
    cohort.churned,
    cohort.sort_key,
    cohort.is_fitted
from cohort
inner join spent on cohort.customer_id = spent.customer_id and cohort.snapshot_date = spent.snapshot_date
