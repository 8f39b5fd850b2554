-- One row: how this build stands to the record, and the terms of its list.
with dates as (
    {% if churn.is_dated() %}
        select
            coverage.as_of_date,
            coverage.active_days,
            coverage.value_days,
            {{ churn.horizon_at('coverage.as_of_date') }} as horizon_days,
            {{ churn.label_wait() }} as late_days
        from {{ ref('churn', 'int_churn__coverage') }} as coverage
    {% else %}
        select
            {{ churn.date_literal(churn.setting('as_of')) }} as as_of_date,
            cast(null as integer) as active_days,
            cast(null as integer) as value_days,
            {{ churn.setting('horizon_days') or 30 }} as horizon_days,
            {{ churn.setting('late_days') or 0 }} as late_days
    {% endif %}
),

recorded as (
    select max(snapshot_date) as newest_date from {{ ref('churn', 'base_churn__recorded_scores') }}
)

select
    dates.as_of_date,
    recorded.newest_date as newest_recorded_date,
    case
        when {{ not churn.setting('record') }} then 'preview'
        when dates.as_of_date = recorded.newest_date then 'repeat'
        else 'new'
    end as record_status,
    dates.active_days,
    dates.value_days,
    dates.horizon_days,
    dates.late_days,
    cast(coalesce({{ churn.number_setting('cooldown_days') }}, dates.horizon_days + dates.late_days) as integer)
        as cooldown_days,
    cast({{ churn.setting('control_share') if churn.setting('record') else 0 }} as double) as control_share
from dates
cross join recorded
