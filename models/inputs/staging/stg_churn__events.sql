{{ config(enabled=churn.has_events(), materialized='churn_light_view') }}

{% set columns = churn.column_kinds(ref('churn', 'base_churn__events')) %}
{% set passive_types = churn.setting('passive_event_types') if 'event_type' in columns else [] %}
{# A closed account must stay off the list however its event is spelled. #}
{% set closing_types = [] %}
{% for type in churn.setting('closing_event_types') if 'event_type' in columns %}
    {% do closing_types.append(modules.re.sub('[ _.:-]', '', type | lower)) %}
{% endfor %}

with events as (
    select * from {{ ref('churn', 'base_churn__events') }}
    where customer_id is not null and event_at is not null
),

repeated as (  -- noqa: ST03
    select * from {{ ref('churn', 'int_churn__repeated_events') }}
),

deduplicated as (
    select * from events
    {% if 'event_id' in columns %}
        where not exists (
            select 1 from repeated
            where
                events.event_id = repeated.event_id
                {{ 'and events.event_table = repeated.event_table' if 'event_table' in columns }}
        )
        union all
        select * from repeated
    {% endif %}
)

select
    *,
    cast(event_at as date) as event_date,
    cast({{ 'greatest(event_at, recorded_at)' if 'recorded_at' in columns else 'event_at' }} as date) as known_date,
    {{ churn.is_one_of(churn.without('lower(event_type)', '[ _.:-]'), closing_types) }} as is_closing,
    not is_closing
    and not {{ churn.is_one_of('event_type', passive_types) }}
    and not {{ churn.is_one_of('event_table', churn.passive_tables()) }} as is_activity
from deduplicated
