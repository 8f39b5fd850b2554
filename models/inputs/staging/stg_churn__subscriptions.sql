{{ config(enabled=churn.has_subscriptions(), materialized='view') }}

{% set subscriptions = ref('churn', 'base_churn__subscriptions') %}

select distinct
    *
    {{ churn.absent_roles(subscriptions, {'plan': 'string', 'monthly_amount': 'double'}) }}
from {{ subscriptions }}
where customer_id is not null and started_at is not null
