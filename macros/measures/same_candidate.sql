{# Joins two tables of the full search on the model that their rows describe. #}
{% macro same_candidate(one, other) -%}
    {%- for column in ['repeat_number', 'family', 'settings', 'features'] -%}
        {{ ' and ' if not loop.first }}{{ one }}.{{ column }} = {{ other }}.{{ column }}
    {%- endfor -%}
{%- endmacro %}
