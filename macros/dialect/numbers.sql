{# A double, rounded to a whole one, with halves away from zero. #}
{% macro rounded(value) -%}
    {{ return(adapter.dispatch('rounded', 'churn')(value)) }}
{%- endmacro %}

{% macro default__rounded(value) -%}
    round({{ value }})
{%- endmacro %}

{# Spark's round() goes through text, which is slow. Its floor() gives a bigint, which could overflow. #}
{% macro spark__rounded(value) -%}
    if(abs({{ value }}) < 1e15, signum({{ value }}) * floor(abs({{ value }}) + 0.5e0), {{ value }})
{%- endmacro %}


{# A sum that is the same in any row order: whole numbers add exactly, where fractions would not. #}
{% macro exact_sum(value, condition=none) -%}
    {%- set scaled %}({{ value }}) * 1e4{% endset -%}
    sum({{ churn.rounded(scaled) }}){% if condition %} filter (where {{ condition }}){% endif %} / 1e4
{%- endmacro %}
