{% if churn.is_dated() %}
    {% set inputs = churn.history_inputs() %}

    with churners as (
        select
            customer_id,
            snapshot_date
        from {{ ref('churn', 'int_churn__cohort') }}
        where churned and split = 'train'
    ),

    last_seen as (
        select
            customer_id,
            max({{ 'started_at' if churn.has_subscriptions() else 'event_date' }}) as last_seen_at
        from {{ inputs.get('subscriptions') or inputs.events }}
        where
            customer_id in (select churners.customer_id from churners)
            and {{ 'true' if churn.has_subscriptions() else 'is_activity' }}
        group by customer_id
    )

    select
        count(*) as past_churners,
        count(*) filter (where last_seen.last_seen_at >= {{ churn.label_window_end('churners') }}) as returned
    from churners
    inner join last_seen on churners.customer_id = last_seen.customer_id
{% else %}
    select
        0 as past_churners,
        0 as returned
{% endif %}
