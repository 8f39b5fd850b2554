{# Whether a feature differs between two runs. A user's own sum of fractions may, in its last digits. #}
{% macro has_changed(name, kind, one, other) -%}
    {%- set column = churn.quoted(name) -%}
    {{ one }}.{{ column }} is distinct from {{ other }}.{{ column }}
    {%- if kind == 'number' %}
        and not coalesce(
            abs(cast({{ one }}.{{ column }} as double) - {{ other }}.{{ column }})
            <= 1e-9 * least(1 + abs({{ one }}.{{ column }}), 1e15),
            false
        )
    {%- endif %}
{%- endmacro %}
