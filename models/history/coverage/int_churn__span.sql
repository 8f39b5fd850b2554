{{ config(enabled=churn.is_dated()) }}

{% set has_billing = churn.has_subscriptions() %}
{% set has_recorded_at = churn.has_events()
    and 'recorded_at' in churn.column_kinds(ref('churn', 'stg_churn__events')) %}

with dated as (
    select
        min(volume_date) as first_date,
        max(volume_date) as last_date,
        {{ churn.date_literal(churn.setting('as_of')) }} as given_date
    from {{ ref('churn', 'int_churn__daily_volume') }}
    where
        not is_stray
        and {{ churn.is_in_every_table('volume_date') }}
    {% if churn.passive_tables() and not has_billing %}
        -- Older tickets or surveys would stretch the history over days on which nobody could be active.
        and volume_date >= (
            select min(event_tables.first_date) from {{ ref('churn', 'int_churn__event_tables') }} as event_tables
            where event_tables.visits > 0
        )
    {% endif %}
),

-- A row stands for its whole period. It is complete if it is dated the period's last day, and may be partial if not.
beat as (
    select
        dated.*,
        rhythm.period_months,
        rhythm.period_days,
        {{ churn.month_start(churn.add_days('rhythm.last_beat_date', 1)) }} as last_start_date,
        coalesce(dated.given_date, greatest(dated.last_date, last_start_date)) as covered_until,
        {{ churn.months_between('last_start_date', 'covered_until') }} as months_on
    from dated
    cross join {{ ref('churn', 'int_churn__rhythm') }} as rhythm
),

span as (
    select
        *,
        coalesce(
            {% if has_billing %}
                (select billing.as_of_date from {{ ref('churn', 'int_churn__billing_windows') }} as billing),
            {% endif %}
            {{ churn.add_months('last_start_date', 'period_months * floor(months_on / period_months)') }},
            given_date,
            last_date
        ) as as_of_date
    from beat
),

lateness as (
    {% if has_recorded_at %}
        select
            -- Late events cannot change a label that comes from billing, and nor can a passive table's.
            max(late_days) filter (
                where {{ not has_billing }} and not {{ churn.is_one_of('event_table', churn.passive_tables()) }}
            ) as usual_late_days,
            bool_and(is_recorded or event_table is null) as is_all_recorded
        from (
            select
                {{ 'events.event_table' if churn.event_tables() else 'cast(null as string)' }} as event_table,
                count(events.recorded_at) > 0 as is_recorded,
                ceil(percentile_cont(0.99) within group (
                    order by {{ churn.days_between('events.event_date', 'events.known_date') }}
                )) as late_days
            from {{ ref('churn', 'stg_churn__events') }} as events
            inner join span on events.event_date >= span.first_date and events.known_date < span.as_of_date
            group by all
        ) as by_table
    {% else %}
        select
            0 as usual_late_days,
            false as is_all_recorded
    {% endif %}
)

select
    span.first_date,
    span.last_date,
    span.as_of_date,
    span.period_months,
    span.period_days,
    cast(coalesce({{ churn.number_setting('late_days') }}, lateness.usual_late_days, 0) as integer) as late_days,
    -- Without recorded_at nobody can say which recent rows were in yet, so features see none of them.
    case when lateness.is_all_recorded then 0 else {{ churn.setting('late_days') or 0 }} end as blind_days
from span
cross join lateness
