{{ config(enabled=churn.has_events()) }}

{% set chosen = (churn.setting('snapshots') or {}).values() | sum(start=[]) %}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

outages as (
    select
        silences.*,
        silences.is_ongoing or (
            silences.hides_activity
            and {{ churn.days_in_common(
                'silences', churn.add_days('coverage.as_of_date', '-coverage.active_days'), 'coverage.as_of_date'
            ) }} > greatest(0.2 * coverage.active_days, 5)
        ) as spoils_today
    from {{ ref('churn', 'int_churn__silences') }} as silences
    cross join coverage
    where not silences.is_declared
),

-- The geometric mean, which a few large orders cannot move.
weekly_amounts as (
    select
        feed_days.event_type,
        min(feed_days.event_date) as first_date,
        sum(feed_days.amount_digits) / sum(feed_days.amounts) as digits
    from {{ ref('churn', 'int_churn__feed_days') }} as feed_days
    inner join coverage on feed_days.event_date >= coverage.first_date and feed_days.event_date < coverage.as_of_date
    where feed_days.amounts > 0
    group by feed_days.event_type, ceil({{ churn.days_between('feed_days.event_date', 'coverage.as_of_date') }} / 7)
    having least(sum(feed_days.amounts), sum(feed_days.customers)) >= 20
),

-- A change of the last few days is too young to show in a week's mean.
daily_amounts as (
    select
        feed_days.event_type,
        feed_days.event_date,
        feed_days.amount_digits / feed_days.amounts as digits,
        {{ churn.days_between('feed_days.event_date', 'coverage.as_of_date') }} > 14 as is_old
    from {{ ref('churn', 'int_churn__feed_days') }} as feed_days
    inner join coverage on feed_days.event_date >= coverage.first_date and feed_days.event_date < coverage.as_of_date
    where least(feed_days.amounts, feed_days.customers) >= 10
),

usual_days as (
    select
        event_type,
        median(digits) as digits,
        min(digits) as least_digits,
        max(digits) as most_digits
    from daily_amounts
    where is_old
    group by event_type
    having count(*) >= 40
),

amount_steps as (
    select
        event_type,
        first_date,
        digits,
        lag(digits, 2, null) over (partition by event_type order by first_date) as earlier_digits
    from weekly_amounts
    union all
    select
        recent.event_type,
        recent.event_date as first_date,
        recent.digits,
        usual_days.digits as earlier_digits
    from daily_amounts as recent
    inner join usual_days on recent.event_type is not distinct from usual_days.event_type
    where recent.digits not between usual_days.least_digits - 0.5 and usual_days.most_digits + 0.5
)

select
    case when spoils_today then 'error' else 'note' end as severity,
    coalesce(event_type, cast(first_date as string)) as subject,
    'From ' || first_date || ' to ' || last_date || ' the log lacks most of its usual '
    || coalesce(event_type || ' events', 'activity') || '. '
    || case
        when not spoils_today then 'No default snapshot has much of that time in its windows.'
        when event_type is null
            then
                'An outage would be scored as churn. Repair the feed, or set churn_as_of to ' || first_date
                || '. If the business was shut, add {from: ' || first_date || ', to: ' || last_date
                || '} to churn_closures.'
        else
            'Their absence would be scored as churn. Repair that feed, or set churn_as_of to ' || first_date
            || '. Only if the business has ended that type, add {event_type: ' || event_type || ', from: ' || first_date
            || '} to churn_closures.'
    end as message
from outages
where spoils_today or hides_activity

{% if chosen %}
    union all
    select
        'error' as severity,
        'churn_snapshots' as subject,
        'An outage spoils the windows of the snapshot ' || snapshot_date
        || '. Take that date out of churn_snapshots or, if the business was shut, list those days in churn_closures.'
            as message
    from {{ ref('churn', 'int_churn__possible_snapshots') }}
    where is_in_outage and cast(snapshot_date as string) in ('{{ chosen | join("', '") }}')
{% endif %}

union all
select
    'error' as severity,
    'amount' as subject,
    'The usual amount' || coalesce(' of ' || event_type || ' events', '') || ' goes from '
    || round(power(10, min_by(earlier_digits, first_date)), 2) || ' to '
    || round(power(10, min_by(digits, first_date)), 2) || ' around ' || min(first_date)
    || ', as if its unit had changed. Give every amount in one unit.' as message
from amount_steps
where abs(digits - earlier_digits) > log10(30)
group by event_type
