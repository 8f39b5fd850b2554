{#
    What is left of an id that a spreadsheet, a CRM or a person has rewritten: no case, punctuation, closing .0 or
    leading zeros. Two customers can share it, so it may only ever keep people off the list.
#}
{% macro loose_id(id) -%}
    {%- set whole %}regexp_replace(lower(trim({{ id }})), '[.,]0+$', ''){% endset -%}
    {%- set plain = churn.without(whole, '[^\\p{L}\\p{N}]') -%}
    concat(
        regexp_extract({{ plain }}, '^[a-z]*', 0),
        regexp_replace({{ plain }}, '^[a-z]*0*', '')
    )
{%- endmacro %}
