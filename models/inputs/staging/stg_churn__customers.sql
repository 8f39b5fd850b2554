{{ config(enabled=churn.is_dated(), materialized='churn_light_view') }}

{% set customers = ref('churn', 'base_churn__customers') %}

select distinct
    *
    {{ churn.absent_roles(customers, {
        'signed_up_at': 'timestamp', 'valid_from': 'timestamp', 'valid_to': 'timestamp', 'value': 'double'
    }) }}
from {{ customers }}
where customer_id is not null
