{{ config(enabled=churn.has_input('churn_experiment'), materialized='view') }}

{% set experiment = ref('churn', 'base_churn__experiment') %}
{% set control = churn.setting('control_arm') | string | trim | lower %}
{# YAML reads an unquoted no as false. #}
{% set spellings = ['false', 'no', 'off', '0'] if churn.setting('control_arm') is false else [control] %}

select
    *,
    lower(arm) in ({% for name in spellings %}{{ churn.text(name) }}{{ ', ' if not loop.last }}{% endfor %})
        as is_control
    {{ churn.absent_roles(experiment, {'customer_id': 'string', 'value': 'double', 'revenue': 'double'}) }}
from {{ experiment }}
where arm is not null
