{% macro has_capacity_by_segment() %}
    {{ return(churn.setting('capacity') is mapping) }}
{% endmacro %}


{# The most contacts in all. #}
{% macro capacity(customers) -%}
    {%- if churn.has_capacity_by_segment() -%}
        cast({{ churn.setting('capacity').values() | sum }} as double)
    {%- else -%}
        coalesce({{ churn.number_setting('capacity') }}, ceil({{ customers }} / 10))
    {%- endif -%}
{%- endmacro %}


{# The customers who compete for the same places: a segment, or everyone. #}
{% macro capacity_pool() -%}
    {{ 'segment' if churn.has_capacity_by_segment() else 'split' }}
{%- endmacro %}


{# The places in a priced score's pool. A segment that churn_capacity does not name has none. #}
{% macro pool_capacity() -%}
    {%- if churn.has_capacity_by_segment() -%}
        case segment
            {%- for segment, places in churn.setting('capacity').items() %} when {{ churn.text(segment) }} then {{ places }}{% endfor %}
            else 0
        end
    {%- else -%}
        capacity
    {%- endif -%}
{%- endmacro %}
