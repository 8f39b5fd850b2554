{{ config(enabled=churn.is_dated()) }}

{% set closures = [] %}
{% for closure in churn.setting('closures') %}
    {% do closures.append([closure.event_type, closure['from'], closure.to]) %}
{% endfor %}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

closures as (
    select
        event_type,
        cast(first_date as date) as first_date,
        cast(last_date as date) as last_date
    from ({{ churn.text_rows(['event_type', 'first_date', 'last_date'], closures) }}) as declared
),

{% if churn.has_events() %}
    feed_days as (
        select
            feed_days.*,
            case when feed_days.is_whole_log then '' else 'type ' || feed_days.event_type end as feed
        from {{ ref('churn', 'int_churn__feed_days') }} as feed_days
        inner join coverage
            on feed_days.event_date >= coverage.first_date and feed_days.event_date < coverage.as_of_date
    ),

    feed_sizes as (
        select
            feed,
            event_type,
            bool_or(is_activity) as is_activity,
            sum(customers) as customers,
            sum(amounts) as amounts
        from feed_days
        where feed is not null
        group by feed, event_type
    ),

    -- The whole log, and each type that carries a twentieth of the visits or of the amounts.
    feeds as (
        select * from feed_sizes
        qualify
            feed = ''
            or (
                count(*) over () > 2
                and (
                    20 * customers >= max(customers) over ()
                    or 20 * amounts > sum(amounts) over ()
                )
            )
    ),

    -- Where rows are monthly, each day has the volume of its period.
    periods as (
        select
            feed_days.feed,
            {{ churn.period_of('feed_days.event_date') }} as period,
            sum(feed_days.customers) as customers
        from feed_days
        cross join coverage
        group by all
    ),

    ages as (
        select
            ages.n as age,
            {{ churn.add_days('coverage.as_of_date', '-ages.n') }} as volume_date,
            {{ churn.period_of(churn.add_days('coverage.as_of_date', '-ages.n')) }} as period
        from coverage
        inner join {{ churn.numbers(1, 3660) }} as ages
            on ages.n <= {{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }}
    ),

    -- Every day, silent ones included. A declared one has no volume to judge, or to judge others by.
    days as (
        select
            feeds.feed,
            ages.age,
            ages.volume_date,
            case when count(closures.first_date) = 0 then coalesce(max(periods.customers), 0) end as customers
        from feeds
        cross join ages
        left join periods on feeds.feed = periods.feed and ages.period = periods.period
        left join closures
            on
                ages.volume_date between closures.first_date and closures.last_date
                and coalesce(feeds.event_type = closures.event_type, closures.event_type is null)
        group by feeds.feed, ages.age, ages.volume_date
    ),

    -- Each day is held against the same weekday of the half year before, so weekends are expected to be quiet.
    expected as (
        select
            days.feed,
            days.age,
            days.volume_date,
            days.customers,
            case when days.customers is not null then median(earlier.customers) end as usual
        from days
        cross join {{ churn.numbers(1, 26) }} as weeks_back
        left join days as earlier on days.feed = earlier.feed and days.age + 7 * weeks_back.n = earlier.age
        group by days.feed, days.age, days.volume_date, days.customers
    ),

    weeks as (
        select
            *,
            sum(customers) over this_week
            < sum(usual) over this_week * case when age <= 42 and sum(usual) over this_week >= 60 then 0.4 else 0.15 end
            and sum(usual) over this_week >= 30
            and count(customers) over this_week >= 5 as ends_a_quiet_week,
            avg(customers) over (partition by feed order by age rows between 1 following and 14 following)
                as just_before
        from expected
        window this_week as (partition by feed order by age rows between current row and 6 following)
    ),

    marked as (
        select
            *,
            bool_or(ends_a_quiet_week) over (partition by feed order by age rows 6 preceding) as is_quiet
        from weeks
    ),

    -- A run of quiet days shares one key.
    runs as (
        select
            *,
            age - row_number() over (partition by feed order by age) as run_key,
            case when customers <= 0.5 * usual then customers end as low_volume
        from marked
        where is_quiet
    ),

    lulls as (
        select
            runs.feed,
            min(runs.volume_date) filter (where runs.customers < 0.5 * runs.usual) as first_date,
            max(runs.volume_date) filter (where runs.low_volume is not null) as last_date,
            min(runs.age) = 1 as is_ongoing,
            -- A type that was renamed leaves the log as full as it was.
            sum(whole.usual - whole.customers) > 0.5 * sum(runs.usual)
            and sum(runs.usual) >= 0.1 * sum(whole.usual) as is_missed
        from runs
        inner join expected as whole on runs.age = whole.age and whole.feed = ''
        group by runs.feed, runs.run_key
        -- A season fades, and an outage cuts. One that leaves a good part must be recent, and last two weeks.
        having
            count(runs.low_volume) >= 6
            and avg(runs.low_volume)
            < max_by(runs.just_before, runs.age)
            * case when count(runs.low_volume) >= 14 and min(runs.age) <= 42 then 0.35 else 0.15 end
    ),

    outages as (
        select
            feeds.event_type,
            lulls.first_date,
            lulls.last_date,
            lulls.is_ongoing,
            lulls.feed = '' or (feeds.is_activity and lulls.is_missed) as hides_activity
        from lulls
        inner join feeds on lulls.feed = feeds.feed
        -- What the business sends, such as emails, may pause for a week or two.
        where feeds.is_activity or {{ churn.days_between('lulls.first_date', 'lulls.last_date') }} > 14
    ),
{% endif %}

declared as (
    select closures.* from closures
    inner join coverage on closures.first_date < coverage.as_of_date
    where closures.event_type is null
)

select
    *,
    false as is_ongoing,
    true as hides_activity,
    true as is_declared
from declared
{% if churn.has_events() %}
    union all
    select
        outages.*,
        false as is_declared
    from outages
    -- While the whole log is silent, so is each type.
    anti join outages as whole
        on
            outages.event_type is not null
            and whole.event_type is null
            and {{ churn.days_between('outages.first_date', 'whole.first_date') }} < 7
            and {{ churn.days_between('whole.last_date', 'outages.last_date') }} < 7
{% endif %}
