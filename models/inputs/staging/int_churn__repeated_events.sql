{{ config(enabled=churn.has_events()) }}

{% set columns = churn.column_kinds(ref('churn', 'base_churn__events')) %}
{# Each table numbers its own events. #}
{% set own_table = ', event_table' if 'event_table' in columns %}

with events as (
    select * from {{ ref('churn', 'base_churn__events') }}
    where customer_id is not null and event_at is not null
)

{% if 'event_id' in columns %}
    select * from events
    where event_id in (
        select repeated.event_id from events as repeated
        group by repeated.event_id{{ own_table }}
        having count(*) > 1
    )
    qualify row_number() over (
        partition by customer_id, event_id{{ own_table }}
        order by
            {% if 'recorded_at' in columns %}greatest(event_at, recorded_at),{% endif %}
            event_at
            {%- for name in columns | sort %}, {{ churn.quoted(name) }} nulls last{% endfor %}
    ) = 1
{% else %}
    select * from events
    where false
{% endif %}
