{{ config(enabled=churn.is_dated()) }}

with population as (
    select * from {{ ref('churn', 'int_churn__population') }}
),

final_snapshots as (
    select distinct
        snapshot_date,
        horizon_days
    from {{ ref('churn', 'int_churn__calendar') }}
    where is_label_final
),

{% if churn.has_subscriptions() %}
    subscriptions as (
        select * from {{ ref('churn', 'int_churn__subscriptions') }}
    ),

    window_ends as (
        select
            snapshot_date,
            {{ churn.add_days('snapshot_date', 'horizon_days') }} as end_date
        from final_snapshots
    ),

    stayed as (
        select distinct
            subscriptions.customer_id,
            window_ends.snapshot_date
        from window_ends
        inner join subscriptions on window_ends.end_date >= subscriptions.started_at
        where subscriptions.covered_until is null or subscriptions.covered_until > window_ends.end_date
    )
{% else %}
    events as (
        select * from {{ ref('churn', 'int_churn__events') }}
    ),

    stayed as (
        select
            events.customer_id,
            label_window.snapshot_date
        from {{ churn.label_window('final_snapshots') }} as label_window
        inner join events on label_window.event_date = events.event_date
        where events.is_activity or events.is_closing
        group by events.customer_id, label_window.snapshot_date
        having {{ churn.ends_active('events') }}
    )
{% endif %}

select
    population.customer_id,
    population.snapshot_date,
    stayed.customer_id is null as churned
from population
inner join final_snapshots on population.snapshot_date = final_snapshots.snapshot_date
left join stayed on population.customer_id = stayed.customer_id and population.snapshot_date = stayed.snapshot_date
