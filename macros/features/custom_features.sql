{# The package defines no default for the user's macro, so that a clone can define one too. #}
{% macro has_custom_features() %}
    {{ return(default__churn_custom_features is defined) }}
{% endmacro %}


{% macro custom_features(events, population) %}
    {% if churn.has_custom_features() %}
        {{ default__churn_custom_features(events, population) }}
    {% else %}
        select customer_id, snapshot_date from {{ population }} where false
    {% endif %}
{% endmacro %}
