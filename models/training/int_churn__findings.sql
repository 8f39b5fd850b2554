-- Every gate's findings. A view, so that the steps that read it never act on an earlier run's verdict.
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
