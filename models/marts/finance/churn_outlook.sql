{{ config(enabled=churn.is_dated()) }}

with held_out as (
    select * from {{ ref('churn', 'int_churn__held_out_revenue') }}
    where split <> 'example'
),

calendar as (
    select * from {{ ref('churn', 'int_churn__revenue_calendar') }}
),

-- How far off each past date's total was, as a log ratio. Seasons and trends move everyone at once.
past_errors as (
    select
        held_out.snapshot_date,
        calendar.split = 'test' or calendar.is_a_year_ago as is_telling,
        ln(greatest(sum(held_out.actual_revenue) / sum(held_out.expected_revenue), 0.1)) as error
    from held_out
    inner join calendar on held_out.snapshot_date = calendar.snapshot_date
    group by held_out.snapshot_date, calendar.split, calendar.is_a_year_ago
    having sum(held_out.expected_revenue) > 0
),

-- The fitted dates flatter the model, so they can only widen what the test and the same season showed.
shared_error as (
    select greatest(avg(error * error), max(error * error) filter (where is_telling)) as variance
    from past_errors
),

-- Each customer's own luck, as a multiple of their forecast to the power 1.5.
own_error as (
    select sum(power(actual_revenue - expected_revenue, 2)) / nullif(sum(power(expected_revenue, 1.5)), 0) as dispersion
    from held_out
    where split = 'test'
),

season as (
    select
        coalesce(bool_or(calendar.is_a_year_ago), false) as is_season_seen,
        exp(max(past_errors.error) filter (where calendar.is_a_year_ago)) as year_ago_ratio
    from calendar
    left join past_errors on calendar.snapshot_date = past_errors.snapshot_date
),

totals as (
    select
        segment,
        snapshot_date,
        count(*) as customers,
        sum(expected_revenue) as expected_revenue,
        sum(power(expected_revenue, 1.5)) as exposure,
        sum(churn_probability * measured_gap) as revenue_at_risk
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where split = 'live' and expected_revenue is not null
    group by segment, snapshot_date
),

ranged as (
    select
        totals.*,
        exp(1.96 * sqrt(
            shared_error.variance
            + own_error.dispersion * totals.exposure / power(greatest(totals.expected_revenue, 1), 2)
        )) as factor
    from totals
    cross join shared_error
    cross join own_error
)

select
    coalesce(ranged.segment, 'all') as segment,
    ranged.snapshot_date,
    coverage.value_days,
    ranged.customers,
    ranged.expected_revenue,
    ranged.expected_revenue / ranged.factor as expected_revenue_low,
    ranged.expected_revenue * ranged.factor as expected_revenue_high,
    ranged.revenue_at_risk,
    season.is_season_seen,
    season.year_ago_ratio
from ranged
cross join season
cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
