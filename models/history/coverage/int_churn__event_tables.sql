{{ config(enabled=churn.event_tables() | length > 0) }}

{% set ended = [] %}
{% for closure in churn.setting('closures') if closure.event_type %}
    {% do ended.append([closure.event_type, closure.to]) %}
{% endfor %}

with feed_days as (
    select feed_days.* from {{ ref('churn', 'int_churn__feed_days') }} as feed_days
    semi join {{ ref('churn', 'int_churn__daily_volume') }} as volume
        on feed_days.event_date = volume.volume_date and not volume.is_stray
    where feed_days.event_table is not null
),

-- The last day that a table needs to have rows on.
newest as (
    select least(max(volume_date), {{ churn.add_days(churn.date_literal(churn.setting('as_of')), -1) }}) as newest_date
    from {{ ref('churn', 'int_churn__daily_volume') }}
    where not is_stray
),

days as (
    select
        event_table,
        event_date,
        sum(customers) filter (where is_activity) as visits,
        {{ churn.days_between('lag(event_date) over in_order', 'event_date') }} as gap_days,
        max(event_date) over (partition by event_table) < event_date + 180 as is_recent
    from feed_days
    group by event_table, event_date
    window in_order as (partition by event_table order by event_date)
),

-- A table that the business has ended, by its name or that of one of its types, is silent by right.
ended as (
    select feed_days.event_table
    from feed_days
    cross join newest
    inner join ({{ churn.text_rows(['name', 'last_date'], ended) }}) as closures
        on
            closures.name in (feed_days.event_table, feed_days.event_type)
            and cast(closures.last_date as date) >= newest.newest_date
),

paces as (
    select
        event_table,
        min(event_date) as first_date,
        max(event_date) as last_date,
        coalesce(sum(visits), 0) as visits,
        count(gap_days) filter (where is_recent) as gaps,
        max(gap_days) filter (where is_recent) as longest_gap_days,
        avg(gap_days) filter (where is_recent) as mean_gap_days
    from days
    group by event_table
)

select
    paces.event_table,
    paces.first_date,
    paces.last_date,
    paces.visits,
    {{ churn.days_between('paces.last_date', 'newest.newest_date') }} as silent_days,
    -- A sparse table's last row is not its end. The silence must be beyond its habit, and beyond chance at its pace.
    paces.gaps >= 5
    and silent_days >= paces.longest_gap_days
    and (power(1 - 1 / paces.mean_gap_days, greatest(silent_days, 1)) < 0.001 or silent_days > 4 * paces.longest_gap_days)
    and paces.event_table not in (select ended.event_table from ended) as has_stopped
from paces
cross join newest
