{{ config(enabled=churn.is_dated()) }}

with calendar as (
    select * from {{ ref('churn', 'int_churn__calendar') }}
),

{% if churn.has_subscriptions() %}
    subscriptions as (
        select * from {{ ref('churn', 'int_churn__subscriptions') }}
    )

    select distinct
        subscriptions.customer_id,
        calendar.snapshot_date,
        calendar.cutoff_date
    from calendar
    inner join subscriptions on {{ churn.is_known_at('subscriptions.started_at', 'calendar') }}
    where
        subscriptions.ended_at is null
        or not {{ churn.is_known_at(churn.renewal_deadline('subscriptions.ended_at'), 'calendar') }}
{% else %}
    events as (
        select * from {{ ref('churn', 'int_churn__events') }}
    )

    select
        events.customer_id,
        active_window.snapshot_date,
        active_window.cutoff_date
    from {{ churn.active_window('calendar') }} as active_window
    inner join events on active_window.event_date = events.event_date
    where (events.is_activity or events.is_closing) and {{ churn.is_known_at('events.known_date', 'active_window') }}
    group by events.customer_id, active_window.snapshot_date, active_window.cutoff_date
    having {{ churn.ends_active('events') }}
{% endif %}
