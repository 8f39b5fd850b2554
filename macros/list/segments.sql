{# The segment on a row of churn_customers or churn_table. Null only where churn_segment is not set. #}
{% macro segment_of(row) -%}
    {{ "coalesce(" ~ row ~ ".churn_segment, 'unknown')" if churn.setting('segment') else 'cast(null as string)' }}
{%- endmacro %}


{# Every customer's (customer_id, segment) at the as-of date, to left join. Empty where churn_segment is not set. #}
{% macro segments_today() -%}
    {%- if churn.setting('segment') -%}
        {{ ref('churn', 'int_churn__segments') }}
    {%- else -%}
        ({{ churn.text_rows(['customer_id', 'segment'], []) }})
    {%- endif -%}
{%- endmacro %}
