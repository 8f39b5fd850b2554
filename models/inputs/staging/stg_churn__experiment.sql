{{ config(enabled=churn.has_input('churn_experiment'), materialized='churn_light_view') }}

{% set experiment = ref('churn', 'base_churn__experiment') %}

with named as (
    select
        {{ churn.arm_name('given.arm') }} as arm
        {{ churn.more_columns(churn.column_kinds(experiment) | reject('eq', 'arm') | list) }}
        {{ churn.absent_roles(experiment, {'customer_id': 'string', 'value': 'double', 'revenue': 'double'}) }}
    from {{ experiment }} as given
)

select
    *,
    {{ churn.is_control_arm('arm') }} as is_control
from named
