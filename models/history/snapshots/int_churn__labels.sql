{{ config(enabled=churn.is_dated()) }}

with population as {{ churn.read_anew() }} (
    select * from {{ ref('churn', 'int_churn__population') }}
),

final_snapshots as (
    select distinct
        snapshot_date,
        horizon_days
    from {{ ref('churn', 'int_churn__calendar') }}
    where is_label_final
),

{% if churn.has_subscriptions() %}
    endings as (
        select distinct
            customer_id,
            snapshot_date
        from {{ ref('churn', 'int_churn__endings') }}
        where not is_ignored
    )

    select
        population.*,
        endings.customer_id is not null as churned
    from population
    inner join final_snapshots on population.snapshot_date = final_snapshots.snapshot_date
    left join endings
        on population.customer_id = endings.customer_id and population.snapshot_date = endings.snapshot_date
{% else %}
    events as {{ churn.read_anew() }} (
        select * from {{ ref('churn', 'int_churn__events') }}
    ),

    numbered_snapshots as (
        select
            *,
            row_number() over (order by snapshot_date, horizon_days) as place
        from final_snapshots
    ),

    -- A record's windows overlap. With a bit for each, an event is counted once for sixty of them.
    flagged_snapshots as (
        select
            *,
            cast(floor(place / 60) as integer) as block,
            cast(1 as bigint) << cast(place % 60 as integer) as flag
        from numbered_snapshots
    ),

    days as (
        select
            label_window.event_date,
            label_window.block,
            bit_or(label_window.flag) as flags
        from {{ churn.label_window('flagged_snapshots') }} as label_window
        group by label_window.event_date, label_window.block
    ),

    visited as (
        select {{ churn.few_rows('days') }}
            events.customer_id,
            days.block,
            bit_or(days.flags) as flags
        from days
        inner join events on days.event_date = events.event_date
        where events.is_activity
        group by events.customer_id, days.block
    ),

    closed as (
        select {{ churn.few_rows('label_window') }}
            events.customer_id,
            label_window.snapshot_date
        from {{ churn.label_window('final_snapshots') }} as label_window
        inner join events on label_window.event_date = events.event_date
        where
            {{ churn.setting('closing_event_types') | length > 0 }}
            and (events.is_activity or events.is_closing)
            and events.customer_id in (
                select closings.customer_id from events as closings
                where closings.is_closing
            )
        group by events.customer_id, label_window.snapshot_date
        having not {{ churn.ends_active('events') }}
    )

    select {{ churn.few_rows('snapshots') }}
        population.*,
        (coalesce(visited.flags, 0) & snapshots.flag) = 0 or closed.customer_id is not null as churned
    from population
    inner join flagged_snapshots as snapshots on population.snapshot_date = snapshots.snapshot_date
    left join visited on population.customer_id = visited.customer_id and snapshots.block = visited.block
    left join closed on population.customer_id = closed.customer_id and population.snapshot_date = closed.snapshot_date
{% endif %}
