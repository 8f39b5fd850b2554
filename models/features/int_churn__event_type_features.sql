{{ config(enabled=churn.has_events()) }}

{% set event_types = churn.feature_plan().event_types %}

with population as (
    select * from {{ ref('churn', 'int_churn__cohort') }}
),

events as (
    select * from {{ ref('churn', 'int_churn__events') }}
),

history as (
    select
        population.customer_id,
        population.snapshot_date,
        {{ 'events.event_table' if churn.event_tables() else 'cast(null as string)' }} as event_table,
        {{ 'events.event_type' if event_types else 'cast(null as string)' }} as event_type,
        {{ churn.elapsed_days('events.event_date', 'population.snapshot_date') }} as age
    from population
    left join events
        on population.customer_id = events.customer_id and {{ churn.is_known_at('events.known_date', 'population') }}
    where {{ event_types | length }} > 0
),

by_type as (
    select
        customer_id,
        snapshot_date,
        event_table,
        event_type,
        count(*) filter (where age <= 30) as recent,
        count(*) filter (where age <= 365) as yearly,
        min(age) as recency
    from history
    group by customer_id, snapshot_date, event_table, event_type
)

select
    customer_id,
    {% for type in event_types %}
        {% set is_counted -%}
            {{ 'true' if type.table is none else 'event_table = ' ~ churn.text(type.table) }}
            and {{ 'true' if type.type is none else 'event_type = ' ~ churn.text(type.type) }}
        {%- endset %}
        cast(coalesce(sum(recent) filter (where {{ is_counted }}), 0) as bigint) as {{ churn.quoted(type.recent) }},
        cast(coalesce(sum(yearly) filter (where {{ is_counted }}), 0) as bigint) as {{ churn.quoted(type.yearly) }},
        min(recency) filter (where {{ is_counted }}) as {{ churn.quoted(type.recency) }},
    {% endfor %}
    snapshot_date
from by_type
group by customer_id, snapshot_date
