{#
    An input as it would be if the future from `moment` on were `deleted`, or `altered`.
    These compare raw timestamps with a literal date, and share nothing with the windows that they check.
#}

{# CTEs `rewound_events` and so on, for the snapshot `day`. `inputs` maps each of history_inputs() to the rows to rewind. #}
{% macro rewound_inputs(inputs, day, variant) %}
    {% set moment = churn.add_days(churn.date_literal(day), -churn.in_force('blind_days')) %}
    {% set relations, names = churn.history_inputs(), churn.named_inputs('rewound') %}
    {% for name, rows in inputs.items() %}
    {% set columns = churn.column_kinds(relations[name]) %}
    {{ names[name] }} as (
        {% if name == 'stg_churn__customers' %}
            {{ churn.rewind_periods(rows, columns, 'valid_from', ['valid_to', 'signed_up_at'], moment, variant) }}
        {% elif name == 'int_churn__events' %}
            {{ churn.rewind_events(rows, columns, moment, variant) }}
        {% elif name == 'int_churn__subscriptions' %}
            {{ churn.rewind_subscriptions(rows, columns, moment, variant) }}
        {% elif name == 'int_churn__plan_terms' %}
            {{ churn.rewind_periods(rows, columns, 'known_date', [], moment, variant) }}
        {% elif name == 'base_churn__recorded_listings' %}
            {{ churn.rewind_listings(rows, churn.date_literal(day), variant) }}
        {% else %}
            {{ exceptions.raise_compiler_error('Say in macros/gates/rewind.sql how to rewind ' ~ name ~ '.') }}
        {% endif %}
    ){{ ',' if not loop.last }}
    {% endfor %}
{% endmacro %}


{% macro rewind_events(events, columns, moment, variant) %}
    {# One event of each customer from each table, to copy new ones from. #}
    {% set templates -%}
        (
            select * from {{ events }}
            qualify row_number() over (partition by customer_id{{ ', event_table' if 'event_table' in columns }} order by event_at) = 1
        ) as templates
    {%- endset %}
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
    select {{ churn.altered_columns(columns, past) }} from {{ periods }}
    where {{ starts }} is null or {{ starts }} < {{ moment }}
    {% if variant == 'altered' %}
    union all
    select {{ churn.altered_columns(columns) }} from {{ periods }} where {{ starts }} >= {{ moment }}
    {% endif %}
{% endmacro %}


{# Billing rows lose every end_reason too, past ones included: no feature may read it. #}
{% macro rewind_subscriptions(subscriptions, columns, moment, variant) %}
    {% set kept = {} %}
    {% for name, kind in columns.items() if name != 'end_reason' %}
        {% do kept.update({name: kind}) %}
    {% endfor %}
    select *, cast(null as string) as end_reason from (
        {{ churn.rewind_periods(subscriptions, kept, 'started_at', ['ended_at', 'notice_at'], moment, variant) }}
    ) as rewound_rows
{% endmacro %}


{# The record without its listings from `day` on or, if `altered`, with every replayed customer contacted that day. #}
{% macro rewind_listings(listings, day, variant) %}
    select customer_id, snapshot_date, arm from {{ listings }} where snapshot_date < {{ day }}
    {% if variant == 'altered' %}
    union all
    select customer_id, {{ day }} as snapshot_date, 'contact' as arm from {{ ref('churn', 'int_churn__replay_customers') }}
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
