-- One row: of the past churners who have had time to come back, how many did.
{% if churn.is_dated() %}
    {% set inputs = churn.history_inputs() %}

    with last_seen as (
        select
            customer_id,
            max({{ 'started_at' if churn.has_subscriptions() else 'event_date' }}) as last_seen_at
        from {{ inputs.get('subscriptions') or inputs.events }}
        {{ 'where is_activity' if not churn.has_subscriptions() }}
        group by customer_id
    )

    select
        count(*) as past_churners,
        count(*) filter (where last_seen.last_seen_at >= {{ churn.label_window_end('labels') }}) as returned
    from {{ ref('churn', 'int_churn__labels') }} as labels
    inner join {{ ref('churn', 'int_churn__calendar') }} as calendar on labels.snapshot_date = calendar.snapshot_date
    inner join last_seen on labels.customer_id = last_seen.customer_id
    where labels.churned and calendar.split = 'train'
{% else %}
    select
        0 as past_churners,
        0 as returned
{% endif %}
