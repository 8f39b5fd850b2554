{% macro default__churn_custom_features(events, population) %}
    select
        population.customer_id,
        population.snapshot_date,
        avg(cast(dayofweek(events.event_at) in (0, 6) as integer)) as weekend_share
    from {{ population }} as population
    inner join {{ events }} as events
        on population.customer_id = events.customer_id and events.event_at < population.snapshot_date
    group by population.customer_id, population.snapshot_date
{% endmacro %}
