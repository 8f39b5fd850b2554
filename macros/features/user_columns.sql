{% macro event_roles() %}
    {{ return(['customer_id', 'event_at', 'amount', 'event_type', 'event_id', 'recorded_at']) }}
{% endmacro %}


{% macro customer_roles() %}
    {{ return(['customer_id', 'signed_up_at', 'valid_from', 'valid_to', 'value']) }}
{% endmacro %}


{# The columns of churn_examples that are not features. #}
{% macro example_columns() %}
    {{ return(['customer_id', 'snapshot_date', 'split', 'churned']) }}
{% endmacro %}


{# Names that a user's column cannot keep, since ours stand beside it. #}
{% macro reserved_names() %}
    {{ return(churn.example_columns() + [
        'sort_key', 'is_fitted', 'is_scored', 'is_in_first_half', 'replay_variant',
    ]) }}
{% endmacro %}


{# The feature columns of churn_examples, as {name: kind}. #}
{% macro example_features() %}
    {% set features = {} %}
    {% for name, kind in churn.column_kinds(ref('churn', 'churn_examples')).items() if name not in churn.example_columns() %}
        {% do features.update({name: kind}) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{# The columns of an input that play no role, by name, each with the name that it takes as a feature. #}
{% macro user_columns(relation, roles, taken) %}
    {% set columns = [] %}
    {% for name, kind in churn.column_kinds(relation) | dictsort if name not in roles %}
        {% do columns.append({'source': name, 'kind': kind, 'feature': churn.unused_name(name, taken)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro table_columns() %}
    {{ return(churn.user_columns(
        ref('churn', 'base_churn__table'), ['customer_id', 'churned', 'split', 'value'], churn.reserved_names()
    )) }}
{% endmacro %}


{# Takes `name`, numbered if need be: SQL cannot tell `Page View` from `page view`. #}
{% macro unused_name(name, taken) %}
    {% for number in range(1, taken | length + 2) %}
        {% set candidate = name if loop.first else name ~ '_' ~ number %}
        {% if candidate | lower not in taken %}
            {% do taken.append(candidate | lower) %}
            {{ return(candidate) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro describe_user_column(column) %}
    {% set is_date = column.kind == 'time' %}
    {{ return({
        'feature': column.feature, 'label': column.source, 'name': column.source, 'theme': column.source,
        'phrase': '{name} is {value:date}' if is_date else none, 'origin': 'given date' if is_date else 'given',
    }) }}
{% endmacro %}
