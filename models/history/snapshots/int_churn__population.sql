{{ config(enabled=churn.is_dated()) }}

{% if churn.has_subscriptions() %}
    -- Those who have given notice are known, and there is nothing to predict.
    select
        customer_id,
        snapshot_date,
        cutoff_date
    from {{ ref('churn', 'int_churn__subscribers') }}
    where not has_given_notice
{% else %}
    with calendar as (
        select * from {{ ref('churn', 'int_churn__calendar') }}
    ),

    events as (
        select * from {{ ref('churn', 'int_churn__events') }}
    )

    select {{ churn.few_rows('active_window') }}
        events.customer_id,
        active_window.snapshot_date,
        active_window.cutoff_date
    from {{ churn.active_window('calendar') }} as active_window
    inner join events on active_window.event_date = events.event_date
    where (events.is_activity or events.is_closing) and {{ churn.is_known_at('events.known_date', 'active_window') }}
    group by events.customer_id, active_window.snapshot_date, active_window.cutoff_date
    having {{ churn.ends_active('events') }}
{% endif %}
