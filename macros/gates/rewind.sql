{#
    An input as it would be if the future from `moment` on were `deleted`, or `altered`.
    These compare raw timestamps with a literal date, and share nothing with the windows that they check.
#}

{# `templates` holds one event of each customer, to copy new ones from. #}
{% macro rewind_events(events, templates, columns, moment, variant) %}
    {% set is_future = 'event_at >= ' ~ moment
        ~ (' or coalesce(recorded_at >= ' ~ moment ~ ', false)' if 'recorded_at' in columns else '') %}
    select * from {{ events }} where not ({{ is_future }})
    {% if variant == 'altered' %}
    {# Each customer's future moves a day later with other numbers, and gains an event at its very first instant. #}
    {% set planted = {'event_at': 'cast(' ~ moment ~ ' as timestamp)', 'event_date': moment, 'known_date': moment, 'is_activity': 'true'} %}
    union all
    select {{ churn.altered_columns(columns) }} from {{ events }} where {{ is_future }}
    union all
    select {{ churn.altered_columns(columns, planted) }} from {{ templates }}
    {% if 'recorded_at' in columns %}
    {% set late = {
        'event_at': 'cast(' ~ moment ~ ' as timestamp) - interval 1 second', 'event_date': churn.add_days(moment, -1),
        'recorded_at': planted.event_at, 'known_date': moment, 'is_activity': 'true',
    } %}
    union all
    select {{ churn.altered_columns(columns, late) }} from {{ templates }}
    {% endif %}
    {% endif %}
{% endmacro %}


{# Rows that hold from `starts` to `ends`: attribute history and billing rows. #}
{% macro rewind_periods(periods, columns, starts, ends, moment, variant) %}
    {% set past = {} %}
    {% for name in columns %}
        {% do past.update({name: churn.quoted(name)}) %}
    {% endfor %}
    {% for name in ends %}
        {% set otherwise = name ~ ' + interval 40 day' if variant == 'altered' else 'null' %}
        {% do past.update({name: 'case when ' ~ name ~ ' < ' ~ moment ~ ' then ' ~ name ~ ' else ' ~ otherwise ~ ' end'}) %}
    {% endfor %}
    {% if 'covered_until' in columns %}
        {% do past.update({'covered_until': past.ended_at}) %}
    {% endif %}
    select {{ churn.altered_columns(columns, past) }} from {{ periods }}
    where {{ starts }} is null or {{ starts }} < {{ moment }}
    {% if variant == 'altered' %}
    union all
    select {{ churn.altered_columns(columns) }} from {{ periods }} where {{ starts }} >= {{ moment }}
    {% endif %}
{% endmacro %}


{% macro altered_columns(columns, given={}) %}
    {%- for name, kind in columns.items() -%}
        {%- set column = churn.quoted(name) -%}
        {%- if name in given -%}
            {{ given[name] }}
        {%- elif name in ['event_date', 'known_date'] -%}
            {{ churn.add_days(column, 1) }}
        {%- elif kind == 'time' -%}
            {{ column }} + interval 1 day
        {%- elif kind == 'number' -%}
            3 * {{ column }} + 7
        {%- else -%}
            {{ column }}
        {%- endif %} as {{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{% endmacro %}
