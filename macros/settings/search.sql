{% macro is_full_search() %}
    {{ return(churn.setting('search') == 'full') }}
{% endmacro %}
