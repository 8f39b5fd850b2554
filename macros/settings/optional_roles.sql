{# Select-list entries for the optional roles that `relation` lacks, as typed nulls. #}
{% macro absent_roles(relation, types) %}
    {%- set columns = churn.column_kinds(relation) -%}
    {%- for role, type in types.items() if role not in columns -%}
        , cast(null as {{ type }}) as {{ role }}
    {%- endfor -%}
{% endmacro %}
