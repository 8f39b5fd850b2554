{#
    A gate is a table of findings (severity, subject, message) and a test that none is an error.
    Severity is `error`, which stops the build, or `warning` or `note`, which are only logged.
#}

{# The gates up to and including a stage: `data`, `training` or `scoring`. None that is enabled can be left out. #}
{% macro gates(stage) %}
    {% set is_dated = churn.is_dated() %}
    {% set stages = [
        ('data', ['inputs', 'history'], ['inputs', 'output', 'record']
            + (['history'] if is_dated else [])
            + (['volume', 'events'] if churn.has_events() else [])
            + (['event_tables'] if churn.event_tables() else [])
            + (['billing', 'overwritten_billing'] if churn.has_subscriptions() else [])
            + (['opt_outs'] if churn.has_input('churn_do_not_contact') else [])
            + (['experiment'] if churn.has_input('churn_experiment') else [])),
        ('training', ['features', 'examples', 'gates'], ['examples', 'columns', 'label_columns', 'leak_screen']
            + (['split_overlap', 'unfinished_labels', 'outside_reads'] if is_dated else [])
            + (['population_replay', 'feature_replay', 'custom_replay', 'label_replay'] if is_dated else ['copies'])
            + (['hindsight', 'attribute_history'] if is_dated and churn.has_input('churn_customers') else [])),
        ('scoring', ['training', 'scoring', 'campaign', 'marts', 'publishing'], ['stored_model', 'drift', 'offers']
            + (['list'] if churn.has_capacity_by_segment() or churn.setting('list_filter') else [])),
    ] %}

    {% set gates = {} %}
    {% for stage_name, folders, names in stages %}
        {% for name in names %}
            {% do gates.update({'gate_churn__' ~ name: name}) %}
        {% endfor %}
        {% for model_name in churn.models_in(*folders) if model_name.startswith('gate_') %}
            {% do churn.stop_unless_listed([model_name], gates, 'macros/gates/findings.sql') %}
        {% endfor %}
        {% if stage_name == stage %}
            {{ return(gates) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro findings(stage) %}
    {% for model_name, check_name in churn.gates(stage).items() %}
    select '{{ check_name }}' as check_name, severity, subject, message from {{ ref('churn', model_name) }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{% test has_no_errors(model) %}
    select * from {{ model }} where severity = 'error'
{% endtest %}


{# A failed dbt test prints only a count, so each gate prints what it found. #}
{% macro log_findings(gate) %}
    {% set query %}select severity, message from {{ gate }} order by severity, subject, message{% endset %}
    {% set findings = churn.rows_of(query) if execute and not flags.EMPTY else [] %}
    {% for finding in findings[:25] %}
        {% do log(finding.severity | capitalize ~ ': ' ~ finding.message, info=true) %}
    {% endfor %}
    {% if findings | length > 25 %}
        {% do log('... and ' ~ (findings | length - 25) ~ ' more in ' ~ gate, info=true) %}
    {% endif %}
{% endmacro %}


{# `dbt run` skips tests. A model calls this so as not to build on input that a gate has refused. #}
{% macro stop_on_errors(gate_names) %}
    {% set errors = [] %}
    {% for name in gate_names %}
        {% set gate = ref('churn', name) %}
        {% do errors.extend(churn.fetch(gate, 'message', "severity = 'error'")) if churn.is_building() %}
    {% endfor %}
    {% if errors %}
        {{ exceptions.raise_compiler_error(errors | map(attribute='message') | join('\n')) }}
    {% endif %}
{% endmacro %}


{# The last snapshot whose label is final by `day`, beside `coverage`. It shares nothing with the windows that it checks. #}
{% macro latest_snapshot_final_by(day) -%}
    {%- set window_end = churn.add_days(
        day, '-coverage.late_days' ~ (' - coverage.renewal_wait_days' if churn.has_subscriptions() else '')
    ) -%}
    coalesce(
        {{ churn.add_months(window_end, '-coverage.horizon_months') }},
        {{ churn.add_days(window_end, '-coverage.horizon_days') }}
    )
{%- endmacro %}
