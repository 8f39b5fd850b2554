{# A labelled table's own columns, under the names that they take as features. #}
{% macro table_features(table) %}
    select
        {%- for column in churn.table_columns() %}
        {{ churn.as_feature(column, churn.date_literal(churn.setting('as_of') or '1970-01-01')) }}
            as {{ churn.quoted(column.feature) }},
        {%- endfor %}
        customer_id
    from {{ table }}
{% endmacro %}
