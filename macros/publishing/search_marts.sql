{% macro search_marts() %}
    {{ return([]) }}
{% endmacro %}
