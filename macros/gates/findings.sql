{#
    A gate is a table of findings (severity, subject, message) and a test that none is an error.
    Severity is `error`, which stops the build, or `warning` or `note`, which are only logged.
#}

{% macro gates() %}
    {% set names = ['inputs', 'examples', 'label_columns', 'leak_screen', 'columns', 'record', 'stored_model'] %}
    {% if churn.is_dated() %}
        {% do names.extend([
            'history', 'split_overlap', 'unfinished_labels', 'outside_reads',
            'population_replay', 'feature_replay', 'label_replay',
        ]) %}
    {% endif %}
    {% if churn.has_events() %}
        {% do names.append('volume') %}
    {% endif %}
    {% if churn.has_input('churn_experiment') %}
        {% do names.append('experiment') %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}


{% test has_no_errors(model) %}
    select * from {{ model }} where severity = 'error'
{% endtest %}


{# A failed dbt test prints only a count, so each gate prints what it found. #}
{% macro log_findings(gate) %}
    {% set findings = run_query('select severity, message from ' ~ gate ~ ' order by severity, subject, message') if execute else [] %}
    {% for severity, message in findings[:25] %}
        {% do log(severity | capitalize ~ ': ' ~ message, info=true) %}
    {% endfor %}
    {% if findings | length > 25 %}
        {% do log('... and ' ~ (findings | length - 25) ~ ' more in ' ~ gate, info=true) %}
    {% endif %}
{% endmacro %}


{# `dbt run` skips tests. A model calls this so as not to build on input that a gate has refused. #}
{% macro stop_on_errors() %}
    {% for gate in varargs if flags.WHICH in ['build', 'run', 'retry'] %}
        {% set errors = churn.fetch(gate, 'select message from ' ~ gate ~ " where severity = 'error'") %}
        {% if errors %}
            {{ exceptions.raise_compiler_error(errors | map(attribute='message') | join('\n')) }}
        {% endif %}
    {% endfor %}
{% endmacro %}
