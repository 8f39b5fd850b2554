{% macro event_roles() %}
    {{ return(['customer_id', 'event_at', 'amount', 'event_type', 'event_id', 'recorded_at', 'event_table']) }}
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
    {{ return(churn.example_columns() + churn.revenue_labels() + [
        'sort_key', 'is_fitted', 'is_scored', 'is_in_first_half', 'replay_variant',
        'stated_value', 'yearly_revenue', 'recency_segment', 'loyalty_segment', 'due_segment', 'plan_segment',
        'trial_offer', 'trial_is_contact', 'trial_is_control', 'trial_chance', 'trial_risk', 'trial_residual',
        'trial_precision', 'segment', 'listed_risk', 'listed_value',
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
    {% for name, kind in churn.column_kinds(relation) | dictsort if name not in roles and not churn.is_only_carried(name) %}
        {% do columns.append({'source': name, 'kind': kind, 'feature': churn.unused_name(name, taken)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro table_columns() %}
    {{ return(churn.user_columns(
        ref('churn', 'base_churn__table'), ['customer_id', 'churned', 'split', 'value', 'arm', 'churn_row_number'],
        churn.reserved_names()
    )) }}
{% endmacro %}


{% macro table_has_ids() %}
    {{ return('customer_id' in churn.column_kinds(ref('churn', 'base_churn__table'))) }}
{% endmacro %}


{# A user's column as a model can use it: a date becomes its age in days. #}
{% macro as_feature(owner, column, snapshot_date) -%}
    {%- set value %}{{ owner }}.{{ churn.quoted(column.source) }}{% endset -%}
    {{ churn.days_between(value, snapshot_date) if column.kind == 'time' else value }}
{%- endmacro %}


{# Continues a select list with a labelled table's columns, as features at `day`. #}
{% macro table_features(owner, day) -%}
    {% for column in churn.table_columns() %},
        {{ churn.as_feature(owner, column, day) }} as {{ churn.quoted(column.feature) }}
    {%- endfor %}
{%- endmacro %}


{# Continues a select list with the features of `owner` as the Python models read them: doubles and text. #}
{% macro typed_features(owner) -%}
    {% for column in churn.fetch(ref('churn', 'int_churn__feature_catalog')) if column.kind %},
        cast({{ owner }}.{{ churn.quoted(column.feature) }} as {{ 'double' if column.kind == 'number' else 'string' }})
            as {{ churn.quoted(column.feature) }}
    {%- endfor %}
{%- endmacro %}


{# What models take a column of each kind for. They leave out the rest. #}
{% macro feature_kind(column_kind) %}
    {{ return({'number': 'number', 'boolean': 'number', 'text': 'category'}.get(column_kind)) }}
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
        'is_steady': not is_date,
    }) }}
{% endmacro %}
