{{ config(enabled=churn.is_demo()) }}

with parameters as (
    select * from {{ ref('churn', 'churn_demo_parameters') }}
),

channels as (
    select
        *,
        sum(share) over (order by channel) as share_through
    from {{ ref('churn', 'churn_demo_channels') }}
),

plans as (
    select
        *,
        sum(share) over (order by plan) as share_through
    from {{ ref('churn', 'churn_demo_plans') }}
),

draws as (
    select
        parameters.*,
        'C' || lpad(cast(numbered.n as string), 5, '0') as customer_id,
        md5('customer ' || numbered.n) as digest,
        floor(
            {{ churn.digest_fraction('digest', 2) }}
            * (1 + {{ churn.days_between('parameters.first_signup_date', 'parameters.last_signup_date') }})
        ) as signup_delay
    from parameters
    inner join {{ churn.numbers(1, 99999) }} as numbered on parameters.customers >= numbered.n
)

select
    draws.customer_id,
    channels.channel,
    plans.plan,
    plans.daily_activity_probability,
    plans.mean_amount,
    {{ churn.add_days('draws.first_signup_date', 'draws.signup_delay') }} as signup_date,
    ceil(-channels.mean_lifetime_days * ln(1 - {{ churn.digest_fraction('draws.digest', 3) }})) as lifetime_days
from draws
inner join channels on {{ churn.digest_fraction('draws.digest', 0) }} < channels.share_through
inner join plans on {{ churn.digest_fraction('draws.digest', 1) }} < plans.share_through
qualify row_number() over (partition by draws.customer_id order by channels.share_through, plans.share_through) = 1
