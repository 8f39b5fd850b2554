{{ config(materialized='view') }}

{% for name in churn.gates() %}
    select
        '{{ name }}' as check_name,
        severity,
        subject,
        message
    from {{ ref('churn', 'gate_churn__' ~ name) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
