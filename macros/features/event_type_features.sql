{# Counts and recency of each common event type, passive ones included. #}
{% macro event_type_features(events, population, plan) %}
    with by_type as (
        select
            population.customer_id,
            population.snapshot_date,
            events.event_type,
            {%- set age = churn.days_between('events.event_date', 'population.snapshot_date') %}
            count(*) filter (where {{ age }} <= 30) as recent,
            count(*) filter (where {{ age }} <= 365) as yearly,
            min({{ age }}) as recency
        from {{ population }} as population
        left join {{ events }} as events
            on population.customer_id = events.customer_id
            and {{ churn.is_known_at('events.known_date', 'population') }}
        group by population.customer_id, population.snapshot_date, events.event_type
    )

    select
        {%- for type in plan.event_types %}
        {%- set is_type = 'filter (where event_type = ' ~ churn.text(type.source) ~ ')' %}
        coalesce(max(recent) {{ is_type }}, 0) as {{ churn.quoted(type.recent) }},
        coalesce(max(yearly) {{ is_type }}, 0) as {{ churn.quoted(type.yearly) }},
        max(recency) {{ is_type }} as {{ churn.quoted(type.recency) }},
        {%- endfor %}
        customer_id,
        snapshot_date
    from by_type
    group by customer_id, snapshot_date
{% endmacro %}
