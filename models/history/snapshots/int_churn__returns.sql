{% if churn.is_dated() %}
    {% set history = 'int_churn__subscriptions' if churn.has_subscriptions() else 'int_churn__customer_spans' %}

    with churners as (
        select
            customer_id,
            {{ churn.add_days('snapshot_date', churn.in_force('horizon_days')) }} as churned_date
        from {{ ref('churn', 'int_churn__cohort') }}
        where churned and split = 'train'
    ),

    last_seen as (
        select
            customer_id,
            max({{ 'started_at' if churn.has_subscriptions() else 'last_date' }}) as last_seen_at
        from {{ ref('churn', history) }}
        where
            customer_id in (select churners.customer_id from churners)
            and {{ 'is_paid' if churn.has_subscriptions() else 'is_activity' }}
        group by customer_id
    )

    select
        count(*) as past_churners,
        count(*) filter (where last_seen.last_seen_at >= churners.churned_date) as returned
    from churners
    inner join last_seen on churners.customer_id = last_seen.customer_id
{% else %}
    select
        0 as past_churners,
        0 as returned
    from {{ ref('churn', 'int_churn__training_start') }}
{% endif %}
