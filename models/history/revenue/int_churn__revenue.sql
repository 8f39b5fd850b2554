{{ config(enabled=churn.is_dated(), materialized='churn_light_view') }}

{% set source = churn.revenue_source() %}
{% set paid_spans = ref('churn', 'int_churn__paid_spans') if churn.has_subscriptions() %}
{% set events = ref('churn', 'int_churn__events') if churn.has_events() %}
{% set period_months = churn.in_force('period_months') if not churn.has_subscriptions() %}

{% if source == 'subscriptions' %}
    select
        customer_id,
        first_date,
        {{ churn.add_days('end_date', -1) }} as last_date,
        monthly_amount / {{ churn.days_in_a_month() }} as daily_amount
    from {{ paid_spans }}
{% elif source == 'events' and period_months %}
    -- A monthly or quarterly row stands for its whole period.
    with periods as (
        select
            events.customer_id,
            events.amount,
            {{ churn.period_start('events.event_date') }} as first_date
        from {{ events }} as events
        cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
    )

    select
        customer_id,
        first_date,
        {{ churn.add_days(churn.add_months('first_date', period_months), -1) }} as last_date,
        amount / {{ churn.days_between('first_date', churn.add_months('first_date', period_months)) }} as daily_amount
    from periods
{% elif source == 'events' %}
    select
        customer_id,
        event_date as first_date,
        event_date as last_date,
        amount as daily_amount
    from {{ events }}
{% else %}
    select
        cast(null as string) as customer_id,
        cast(null as date) as first_date,
        cast(null as date) as last_date,
        cast(null as double) as daily_amount
    where false
{% endif %}
