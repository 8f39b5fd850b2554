{# A window's length and where it came from: its setting, else the relation `held`, else `usual`. #}
{% macro chosen_days(name, usual) -%}
    {%- set setting = churn.number_setting(name ~ '_days') -%}
    cast(coalesce({{ setting }}, held.{{ name }}_days, {{ usual }}) as integer) as chosen_{{ name }}_days,
    case
        when {{ setting }} is not null then 'setting' when held.{{ name }}_days is not null then held.source else 'data'
    end as {{ name }}_source
{%- endmacro %}


{# For the log: why a window is as long as it is. #}
{% macro reason_for_window(name, reason, owner='coverage') -%}
    case {{ owner }}.{{ name }}_source
        when 'data' then {{ reason }}
        when 'setting' then 'from churn_{{ name }}_days'
        else 'as in the ' || {{ owner }}.{{ name }}_source
    end
{%- endmacro %}


{# Aggregates int_churn__visits. #}
{% macro share_of_gaps_within(days) -%}
    coalesce({{ churn.exact_sum('1e4 * visits.gap_weight', 'visits.gap_days <= ' ~ days) }}, 0)
    / ({{ churn.exact_sum('1e4 * visits.gap_weight', 'visits.gap_days is not null') }})
{%- endmacro %}
