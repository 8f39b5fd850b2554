{# Select-list entries for the optional roles that `relation` lacks, as typed nulls. #}
{% macro absent_roles(relation, types) %}
    {%- set columns = churn.column_kinds(relation) -%}
    {%- for role, type in types.items() if role not in columns -%}
        , cast(null as {{ type }}) as {{ role }}
    {%- endfor -%}
{% endmacro %}


{# An event's role, or a typed null where the log lacks it. #}
{% macro event_role(role, type) -%}
    {{ role if role in churn.column_kinds(ref('churn', 'base_churn__events')) else 'cast(null as ' ~ type ~ ')' }}
{%- endmacro %}


{# Whether `value` is one of `options`. Never null. #}
{% macro is_one_of(value, options) -%}
    ({% for option in options %}{{ value }} is not distinct from {{ churn.text(option) }} or {% endfor %}false)
{%- endmacro %}
