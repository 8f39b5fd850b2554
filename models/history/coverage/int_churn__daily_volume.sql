{{ config(enabled=churn.is_dated()) }}

with dated_rows as (
    {% if churn.has_events() %}
        select
            event_date as volume_date,
            row_count
        from {{ ref('churn', 'int_churn__feed_days') }}
    {% endif %}
    {{ 'union all' if churn.has_events() and churn.has_subscriptions() }}
    {% if churn.has_subscriptions() %}
        select
            cast(started_at as date) as volume_date,
            1 as row_count
        from {{ ref('churn', 'stg_churn__subscriptions') }}
    {% endif %}
),

days as (
    select
        volume_date,
        volume_date > {{ churn.today() }} as is_future,
        cast(sum(row_count) as bigint) as row_count
    from dated_rows
    group by volume_date
),

gaps as (
    select
        volume_date,
        {{ churn.days_between('lag(volume_date) over (order by volume_date)', 'volume_date') }} as gap_days,
        sum(row_count) over (order by volume_date desc) / sum(row_count) over () as share_from_here
    from days
    where not is_future
),

-- A stray at the end would move every snapshot, so a short gap is enough there. A quiet first year is ordinary.
cuts as (
    select
        max(volume_date) filter (where gap_days > 365 and share_from_here >= 0.995) as first_date,
        min(volume_date) filter (where gap_days > 31 and share_from_here <= 0.005) as stray_from_date
    from gaps
)

select
    days.volume_date,
    days.row_count,
    coalesce(
        days.is_future or days.volume_date < cuts.first_date or days.volume_date >= cuts.stray_from_date, false
    ) as is_stray
from days
cross join cuts
