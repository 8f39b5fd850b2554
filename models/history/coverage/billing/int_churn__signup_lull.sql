{{ config(enabled=churn.has_subscriptions() and churn.setting('as_of') is none) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

-- A trial counts, since its first invoice may be raised ahead like any renewal.
signups as (
    select cast(min(started_at) as date) as signup_date
    from {{ ref('churn', 'int_churn__subscriptions') }}
    group by customer_id
),

daily as (
    select
        signups.signup_date,
        {{ churn.days_between('signups.signup_date', 'coverage.as_of_date') }} as age,
        count(*) as customers,
        {{ churn.days_between('lag(signups.signup_date) over (order by signups.signup_date)', 'signups.signup_date') }}
            as gap_days
    from signups
    cross join coverage
    group by signups.signup_date, coverage.as_of_date
),

tails as (
    select
        signup_date,
        age,
        sum(customers) over (order by age) - customers as newcomers,
        -- Less the busiest day, which may be an import.
        (age - 1) * (sum(customers) over weeks_before - max(customers) over weeks_before) / 56e0 as expected_newcomers,
        max(gap_days) over weeks_before as longest_gap_days
    from daily
    window weeks_before as (order by age range between current row and 55 following)
)

select
    tails.signup_date as last_signup_date,
    cast(tails.newcomers as bigint) as newcomers,
    cast(round(expected_newcomers) as bigint) as expected_newcomers
from tails
where
    -- Nobody raises invoices further ahead than that, so a longer lull is real.
    tails.age between greatest(2 * tails.longest_gap_days, 6) and 60
    and expected_newcomers >= greatest(10 * newcomers, 12)
    and exists (select 1 from {{ ref('churn', 'int_churn__plan_terms') }})
order by tails.expected_newcomers - 10 * tails.newcomers desc, tails.age asc
limit 1
