{# Sign-up age, and the usable attributes, as they stood at the snapshot. #}
{% macro customer_features(customers, population, plan) %}
    select
        customer_id,
        as_of_snapshot_date as snapshot_date,
        {%- for attribute in plan.attributes %}
        case when is_current_row then {{ churn.as_feature(attribute, 'as_of_snapshot_date') }} end
            as {{ churn.quoted(attribute.feature) }},
        {%- endfor %}
        case
            when is_signed_up then {{ churn.days_between('signed_up_at', 'as_of_snapshot_date') }}
        end as days_since_signup
    from ({{ churn.customers_at(customers, population) }}) as customers
{% endmacro %}


{# A user's column as a model can use it: a date becomes its age in days. #}
{% macro as_feature(column, snapshot_date) -%}
    {{ churn.days_between(churn.quoted(column.source), snapshot_date) if column.kind == 'time' else churn.quoted(column.source) }}
{%- endmacro %}
