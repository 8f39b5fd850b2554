{% set descriptions = [] %}
{% for model_name, name in churn.gates('scoring').items() %}
    {% set gate = churn.node_of(model_name) %}
    {% do descriptions.append([name, 'leakage' if 'leakage' in gate.get('fqn', []) else 'data', gate.description]) %}
{% endfor %}

with checks as (
    {{ churn.text_rows(['check_name', 'check_kind', 'description'], descriptions) }}
)

select
    checks.check_name,
    checks.check_kind,
    checks.description,
    case
        when bool_or(findings.severity = 'error') then 'fail'
        when bool_or(findings.severity = 'warning') then 'warn'
        else 'pass'
    end as status,
    {{ churn.listing('findings.message', ' ') }} as message
from checks
left join {{ ref('churn', 'int_churn__all_findings') }} as findings on checks.check_name = findings.check_name
group by checks.check_name, checks.check_kind, checks.description
