{{ config(enabled=churn.is_dated()) }}

{% set has_recorded_at = churn.has_events()
    and 'recorded_at' in churn.column_kinds(ref('churn', 'stg_churn__events')) %}

with span as (
    select
        min(volume_date) as first_date,
        max(volume_date) as last_date,
        coalesce({{ churn.date_literal(churn.setting('as_of')) }}, max(volume_date)) as as_of_date
    from {{ ref('churn', 'int_churn__daily_volume') }}
    where not is_stray
),

lateness as (
    {% if has_recorded_at %}
        select
            ceil(percentile_cont(0.99) within group (
                order by {{ churn.days_between('events.event_date', 'events.known_date') }}
            )) as usual_late_days
        from {{ ref('churn', 'stg_churn__events') }} as events
        inner join span on events.event_date >= span.first_date and events.known_date < span.as_of_date
    {% else %}
        select 0 as usual_late_days
    {% endif %}
)

select
    span.first_date,
    span.last_date,
    span.as_of_date,
    cast(coalesce({{ churn.number_setting('late_days') }}, lateness.usual_late_days, 0) as integer) as late_days,
    -- Without recorded_at nobody can say which recent rows were in yet, so features see none of them.
    {{ 0 if has_recorded_at else churn.setting('late_days') or 0 }} as blind_days
from span
cross join lateness
