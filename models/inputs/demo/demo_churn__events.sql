{{ config(enabled=churn.is_demo()) }}

with parameters as (
    select * from {{ ref('churn', 'churn_demo_parameters') }}
),

lifetimes as (
    select * from {{ ref('churn', 'demo_churn__lifetimes') }}
),

spans as (
    select
        lifetimes.*,
        least(lifetimes.lifetime_days, 1 + {{ churn.days_between('lifetimes.signup_date', 'parameters.last_date') }})
            as days_seen
    from lifetimes
    cross join parameters
),

ages as (
    select
        *,
        {{ churn.each_number_below('days_seen') }} as age
    from spans
),

days_alive as (
    select
        ages.customer_id,
        ages.mean_amount,
        {{ churn.add_days('ages.signup_date', 'ages.age') }} as event_at,
        ages.daily_activity_probability * least(
            1,
            parameters.fade_floor
            + (1 - parameters.fade_floor) * (ages.lifetime_days - ages.age) / parameters.fade_days
        ) as activity_probability,
        md5(ages.customer_id || ' day ' || ages.age) as digest
    from ages
    cross join parameters
)

select
    customer_id,
    event_at,
    1 + floor(4 * power({{ churn.digest_fraction('digest', 1) }}, 2)) as sessions,
    round(mean_amount * (0.25 + 1.5 * {{ churn.digest_fraction('digest', 2) }}), 2) as amount
from days_alive
where {{ churn.digest_fraction('digest', 0) }} < activity_probability
