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
)

select
    sampled.*,
    calendar.split
from sampled
inner join revenue_calendar as calendar on sampled.snapshot_date = calendar.snapshot_date
where sampled.is_fitted or calendar.split = 'test'
