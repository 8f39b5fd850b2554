-- One row per active day. Activity depends on the plan, and fades as the lifetime runs out.
{{ config(enabled=churn.is_demo()) }}

with parameters as (
    select * from {{ ref('churn', 'churn_demo_parameters') }}
),

lifetimes as (
    select * from {{ ref('churn', 'demo_churn__lifetimes') }}
),

days_alive as (
    select
        lifetimes.customer_id,
        lifetimes.mean_amount,
        {{ churn.add_days('lifetimes.signup_date', 'ages.n') }} as event_at,
        lifetimes.daily_activity_probability * least(
            1,
            parameters.fade_floor
            + (1 - parameters.fade_floor) * (lifetimes.lifetime_days - ages.n) / parameters.fade_days
        ) as activity_probability,
        md5(lifetimes.customer_id || ' day ' || ages.n) as digest
    from lifetimes
    cross join parameters
    inner join {{ churn.numbers(0, 3660) }} as ages
        on ages.n < least(
            lifetimes.lifetime_days, 1 + {{ churn.days_between('lifetimes.signup_date', 'parameters.last_date') }}
        )
)

select
    customer_id,
    event_at,
    1 + floor(4 * power({{ churn.digest_fraction('digest', 1) }}, 2)) as sessions,
    round(mean_amount * (0.25 + 1.5 * {{ churn.digest_fraction('digest', 2) }}), 2) as amount
from days_alive
where {{ churn.digest_fraction('digest', 0) }} < activity_probability
