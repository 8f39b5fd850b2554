{{ config(enabled=churn.is_demo(), materialized='churn_light_view') }}

select
    customer_id,
    signup_date as signed_up_at,
    channel,
    plan,
    case
        when {{ churn.digest_fraction('md5(customer_id)') }} < 0.4 then 'android'
        when {{ churn.digest_fraction('md5(customer_id)') }} < 0.75 then 'ios'
        else 'web'
    end as device
from {{ ref('churn', 'demo_churn__lifetimes') }}
