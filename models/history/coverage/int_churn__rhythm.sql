{{ config(enabled=churn.is_dated()) }}

with days as (
    select
        volume.volume_date,
        sum({{ 'feed_days' if churn.has_events() else 'volume' }}.row_count) as row_count
    from {{ ref('churn', 'int_churn__daily_volume') }} as volume
    {% if churn.has_events() %}
        -- Tickets come on any day, and monthly usage beside them is still monthly.
        inner join {{ ref('churn', 'int_churn__feed_days') }} as feed_days
            on volume.volume_date = feed_days.event_date and feed_days.is_activity
    {% endif %}
    where not volume.is_stray
    group by volume.volume_date
),

-- A few rows off the beat, such as corrections, do not break it.
beats as (
    select
        volume_date,
        row_count / sum(row_count) over () as share
    from days
    qualify 10 * row_count >= sum(cast(row_count as double) * row_count) over () / sum(row_count) over ()
),

steps as (
    select
        *,
        lag(volume_date) over (order by volume_date) as previous_date
    from beats
),

spacing as (
    select
        count(*) >= 4 and sum(share) >= 0.98 and {{ not churn.has_subscriptions() }} as is_telling,
        max(volume_date) as last_beat_date,
        min({{ churn.days_between('previous_date', 'volume_date') }}) as least_days,
        bool_and({{ churn.days_between('previous_date', 'volume_date') }} % 7 = 0) as is_weekly,
        min({{ churn.months_between('previous_date', 'volume_date') }}) as least_months
    from steps
)

select
    {% if churn.has_subscriptions() %}
        (select billing.period_months from {{ ref('churn', 'int_churn__billing_rhythm') }} as billing) as period_months,
    {% else %}
        cast(case when is_telling and least_days >= 25 then nullif(least_months, 0) end as integer) as period_months,
    {% endif %}
    cast(case when is_telling and is_weekly and least_days < 25 then least_days else 1 end as integer) as period_days,
    last_beat_date
from spacing
