{# Whether each row of `population` churned. A macro, so that the replay runs this very SQL. #}
{% macro labels(inputs, population, horizon_days=none) %}
    with snapshots as (
        select distinct snapshot_date from {{ population }}
    ),

    stayed as (
        select distinct
            history.customer_id,
            snapshots.snapshot_date
        {% if churn.has_subscriptions() -%}
        from snapshots
        inner join {{ inputs.subscriptions }} as history
            on history.started_at <= {{ churn.label_window_end('snapshots', horizon_days) }}
        where history.covered_until is null
            or history.covered_until > {{ churn.label_window_end('snapshots', horizon_days) }}
        {%- else -%}
        from {{ churn.label_window('snapshots', horizon_days) }} as snapshots
        inner join {{ inputs.events }} as history on snapshots.event_date = history.event_date
        where history.is_activity
        {%- endif %}
    )

    select
        population.customer_id,
        population.snapshot_date,
        stayed.customer_id is null as churned
    from {{ population }} as population
    left join stayed
        on population.customer_id = stayed.customer_id
        and population.snapshot_date = stayed.snapshot_date
{% endmacro %}
