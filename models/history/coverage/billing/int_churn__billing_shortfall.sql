{{ config(enabled=churn.has_subscriptions()) }}

{% set longest_wait = 60 %}

with days as (
    select * from {{ ref('churn', 'int_churn__billing_days') }}
),

terms as (
    select count(*) > 0 as has_periods from {{ ref('churn', 'int_churn__plan_terms') }}
),

bounds as (
    select
        max(days.billing_date) as last_start_date,
        {{ churn.add_days(
            'coalesce(' ~ churn.date_literal(churn.setting('as_of')) ~ ', last_start_date + 1)',
            -(churn.setting('late_days') or 0)
        ) }} as until_date,
        max(terms.has_periods) as has_periods
    from days
    cross join terms
    semi join {{ ref('churn', 'int_churn__daily_volume') }} as volume
        on days.billing_date = volume.volume_date and not volume.is_stray
    where days.is_start
),

-- A period's end is accounted for by a renewal, or by a reason.
aged as (
    select
        days.*,
        {{ churn.days_between('days.billing_date', 'bounds.until_date') }} as age,
        case when days.has_reason and bounds.has_periods then 0 else days.gap_days end as wait_days
    from days
    inner join bounds on days.billing_date < bounds.until_date
),

settled_ends as (
    select
        wait_days,
        count(*) as ends
    from aged
    where is_end and age > {{ longest_wait }}
    group by wait_days
),

usual as (
    select
        ages.n as age,
        coalesce(sum(settled_ends.ends) filter (where settled_ends.wait_days < ages.n), 0) / sum(settled_ends.ends)
            as accounted_share
    from {{ churn.numbers(1, longest_wait) }} as ages
    cross join settled_ends
    group by ages.n
),

daily as (
    select
        age,
        count(*) filter (where is_start) as starts,
        count(*) filter (where is_first) as newcomers,
        count(*) filter (where is_end) as ends,
        count(*) filter (where is_end and wait_days < least(age, {{ longest_wait }})) as accounted
    from aged
    group by age
),

-- For each day: what came from then on, and what the eight weeks before would lead one to expect.
tails as (
    select
        daily.age,
        sum(daily.starts) over since as starts,
        sum(daily.newcomers) over since as newcomers,
        sum(daily.ends) over since as ends,
        sum(daily.ends - daily.accounted) over since as lapses,
        sum(daily.ends * (1 - usual.accounted_share)) over since as expected_lapses,
        {% for name in ['starts', 'newcomers', 'ends'] %}
            daily.age * coalesce(sum(daily.{{ name }}) over weeks_before, 0) / 56e0 as expected_{{ name }},
        {% endfor %}
        min(case when daily.starts > 0 then daily.age end) over earlier as previous_start_age
    from daily
    left join usual on least(daily.age, {{ longest_wait }}) = usual.age
    window
        since as (order by daily.age),
        weeks_before as (order by daily.age range between 1 following and 56 following),
        earlier as (order by daily.age desc rows between unbounded preceding and 1 preceding)
),

rates as (
    select
        tails.*,
        least(greatest(tails.lapses / nullif(tails.ends, 0), 0.001e0), 0.999e0) as lapse_rate,
        least(greatest(coalesce(tails.expected_lapses / nullif(tails.ends, 0), 1), 0.005e0), 0.999e0) as usual_rate,
        bounds.has_periods
    from tails
    cross join bounds
    where tails.age <= 370
),

-- Log-likelihood ratios. Periods show a shortfall in their renewals. Whole subscriptions can only thin out.
judged as (
    select
        *,
        case
            when lapse_rate >= greatest(usual_rate + 0.15, least(3 * usual_rate, (1 + usual_rate) / 2))
                then ends * (
                    lapse_rate * ln(lapse_rate / usual_rate)
                    + (1 - lapse_rate) * ln((1 - lapse_rate) / (1 - usual_rate))
                )
            when
                not has_periods and {{ not churn.setting('as_of') }}
                and starts < 0.35 * expected_starts and ends < 0.5 * expected_ends
                then expected_starts - starts + starts * ln(greatest(starts, 1) / expected_starts)
        end as evidence
    from rates
),

likeliest as (
    select * from judged
    where evidence >= 12
    qualify row_number() over (order by evidence desc, age desc) = 1
)

select
    bounds.last_start_date,
    {{ churn.add_days('bounds.until_date', '-likeliest.age') }} as shortfall_date,
    {{ churn.add_days('bounds.until_date', '1 - likeliest.previous_start_age') }} as complete_until_date,
    likeliest.age as shortfall_days,
    cast(likeliest.ends as bigint) as ends,
    cast(likeliest.lapses as bigint) as lapses,
    likeliest.lapse_rate,
    likeliest.usual_rate,
    likeliest.newcomers > 0.5 * likeliest.expected_newcomers as has_newcomers
from bounds
left join likeliest on true
