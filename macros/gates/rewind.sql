{#
    An input as it would be if the future from `moment` on were `deleted`, or `altered`.
    These compare raw timestamps with a literal date, and share nothing with the windows that they check.
#}

{# `templates` holds one event of each customer, to copy new ones from. #}
{% macro rewind_events(events, templates, columns, moment, variant) %}
    {% set is_future -%}
        event_at >= {{ moment }}{% if 'recorded_at' in columns %} or coalesce(recorded_at >= {{ moment }}, false){% endif %}
    {%- endset %}
    select * from {{ events }} where not ({{ is_future }})
    {% if variant == 'altered' %}
    {# Each customer's future moves a day later with other numbers, and gains an event at its very first instant. #}
    {% set first_instant %}cast({{ moment }} as timestamp){% endset %}
    union all
    select {{ churn.altered_columns(columns) }} from {{ events }} where {{ is_future }}
    union all
    select {{ churn.altered_columns(
        columns, {'event_at': first_instant, 'event_date': moment, 'known_date': moment, 'is_activity': 'true', 'is_closing': 'false'}
    ) }} from {{ templates }}
    {% if 'recorded_at' in columns %}
    {% set just_before %}{{ first_instant }} - interval 1 second{% endset %}
    union all
    select {{ churn.altered_columns(columns, {
        'event_at': just_before, 'event_date': churn.add_days(moment, -1),
        'recorded_at': first_instant, 'known_date': moment, 'is_activity': 'true', 'is_closing': 'false',
    }) }} from {{ templates }}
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
        {% set known_end -%}
            case
                when {{ name }} < {{ moment }} then {{ name }}
                {% if variant == 'altered' %}else {{ name }} + interval 40 day{% endif %}
            end
        {%- endset %}
        {% do past.update({name: known_end}) %}
    {% endfor %}
    {% if starts == 'started_at' %}
        {% do past.update({'covered_until': past.ended_at}) %}
    {% endif %}
    select {{ churn.altered_columns(columns, past) }} from {{ periods }}
    where {{ starts }} is null or {{ starts }} < {{ moment }}
    {% if variant == 'altered' %}
    union all
    select {{ churn.altered_columns(columns) }} from {{ periods }} where {{ starts }} >= {{ moment }}
    {% endif %}
{% endmacro %}


{# The record without its listings from `day` on or, if `altered`, with every one of `customers` contacted that day. #}
{% macro rewind_listings(listings, customers, day, variant) %}
    select customer_id, snapshot_date, arm from {{ listings }} where snapshot_date < {{ day }}
    {% if variant == 'altered' %}
    union all
    select customer_id, {{ day }} as snapshot_date, 'contact' as arm from {{ customers }}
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
