{{ config(enabled=churn.has_events(), materialized='view') }}

{% set columns = churn.column_kinds(ref('churn', 'base_churn__events')) %}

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
            where events.event_id = repeated.event_id
        )
        union all
        select * from repeated
    {% endif %}
)

select
    *,
    cast(event_at as date) as event_date,
    cast({{ 'greatest(event_at, recorded_at)' if 'recorded_at' in columns else 'event_at' }} as date) as known_date,
    {{ churn.has_event_type(columns, 'closing_event_types') }} as is_closing,
    not is_closing and not {{ churn.has_event_type(columns, 'passive_event_types') }} as is_activity
from deduplicated
