{#
    The reader copies the segment and each of churn_list_columns as text, so that a phone number keeps its plus and a
    long id its digits. The copies are called churn_segment, churn_listed_1, churn_listed_2 and so on.
#}
{% macro is_text_copy(name) %}
    {{ return(modules.re.fullmatch('churn_(segment|listed_\\d+)', name) is not none) }}
{% endmacro %}


{# Whether a column is read for the list alone. One of churn_list_columns is a feature only if a setting says so. #}
{% macro is_only_carried(name) %}
    {% set carried = [] %}
    {% for column in churn.setting('list_columns') %}
        {% do carried.append(churn.loose_name(column)) %}
    {% endfor %}
    {{ return(churn.is_text_copy(name) or (
        churn.loose_name(name) in carried
        and not (churn.is_listed(name, 'static_attributes') or churn.is_listed(name, 'allow_features'))
    )) }}
{% endmacro %}


{# A column's name as the reader matches it. #}
{% macro loose_name(name) %}
    {{ return(modules.re.sub('[\\s_-]+', '', name | lower)) }}
{% endmacro %}


{# Each customer's row as it stands now. A new address or a withdrawn consent counts even after the as-of date. #}
{% macro current_customers() -%}
    {%- if churn.is_dated() -%}
        {%- set now = run_started_at.astimezone(modules.pytz.timezone(churn.setting('timezone'))) -%}
        {%- set now %}cast('{{ now.strftime("%Y-%m-%d %H:%M:%S") }}' as timestamp){% endset -%}
        (
            select * from {{ ref('churn', 'stg_churn__customers') }}
            where coalesce(valid_from <= {{ now }}, true) and coalesce(valid_to > {{ now }}, true)
            qualify row_number() over (partition by customer_id order by valid_from desc nulls last) = 1
        )
    {%- else -%}
        {{ ref('churn', 'stg_churn__table') }}
    {%- endif -%}
{%- endmacro %}


{# Every customer's (customer_id, last_active_date), to left join. Empty without events. #}
{% macro last_active_dates() -%}
    {%- if churn.has_events() -%}
        (
            select customer_id, max(last_date) as last_active_date
            from {{ ref('churn', 'int_churn__customer_spans') }}
            where is_activity
            group by customer_id
        )
    {%- else -%}
        (select cast(null as string) as customer_id, cast(null as date) as last_active_date where false)
    {%- endif -%}
{%- endmacro %}
