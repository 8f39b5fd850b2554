{{ config(enabled=churn.has_input('churn_experiment'), materialized='view') }}

{% set experiment = ref('churn', 'base_churn__experiment') %}

select
    *,
    {{ churn.is_control_arm('arm') }} as is_control
    {{ churn.absent_roles(experiment, {'customer_id': 'string', 'value': 'double', 'revenue': 'double'}) }}
from {{ experiment }}
where arm is not null
