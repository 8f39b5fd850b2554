{# A value of int_churn__coverage, such as the horizon in force, to write into SQL as a literal. #}
{% macro in_force(name) %}
    {% set coverage = churn.fetch(ref('churn', 'int_churn__coverage')) | first %}
    {{ return(coverage[name] | int if coverage and coverage.get(name) is not none else 0) }}
{% endmacro %}


{#
    The days from an event to a later date, as features count them. Where rows are monthly, every month has 30. The clock
    stops while the business is shut or the whole log is out for long, or everyone would seem to have fallen silent.
#}
{% macro elapsed_days(earlier, later) -%}
    {%- set stops = churn.fetch(ref('churn', 'int_churn__clock_stops')) | sort(attribute='first_date') -%}
    {%- set is_monthly = churn.in_force('period_months') and not churn.has_subscriptions() -%}
    {%- set elapsed = churn.months_between if is_monthly else churn.days_between -%}
    {%- set unit = '30 * ' if is_monthly else '' -%}
    {%- if stops -%}
        case when {{ earlier }} is not null then greatest({{ unit }}({{ elapsed(earlier, later) }}
        {%- for stop in stops %}
            - greatest({{ elapsed(
                'greatest(' ~ earlier ~ ', ' ~ churn.date_literal(stop.first_date) ~ ')',
                'least(' ~ later ~ ', ' ~ churn.date_literal(stop.end_date) ~ ')'
            ) }}, 0)
        {%- endfor -%}
        ), 1) end
    {%- else -%}
        ({{ unit }}{{ elapsed(earlier, later) }})
    {%- endif -%}
{%- endmacro %}


{# Numbers the days, or the months or quarters that the rows of `coverage` stand for. #}
{% macro period_of(day) -%}
    coalesce(
        {#- Billing may be monthly, but the events beside it are not. #}
        {% if not churn.has_subscriptions() -%}
        ceil({{ churn.months_between(day, 'coverage.as_of_date') }} / coverage.period_months),
        {%- endif %}
        {{ churn.days_between(day, 'coverage.as_of_date') }}
    )
{%- endmacro %}


{# How many of the days of `span`, which has a first_date and a last_date, lie in [start, end). #}
{% macro days_in_common(span, start, end) -%}
    {{ churn.days_between(
        'greatest(' ~ span ~ '.first_date, ' ~ start ~ ')', 'least(' ~ span ~ '.last_date + 1, ' ~ end ~ ')'
    ) }}
{%- endmacro %}


{# Whether `day` comes no later than the last row of any named table that has stopped. #}
{% macro is_in_every_table(day) -%}
    {%- if churn.event_tables() and not churn.setting('as_of') -%}
        coalesce({{ day }} <= (
            select min(event_tables.last_date) from {{ ref('churn', 'int_churn__event_tables') }} as event_tables
            where event_tables.has_stopped
        ), true)
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{# How far `day` lies past the same time a year before the snapshot: 52 weeks, which keeps the weekday, or 12 monthly rows. #}
{% macro days_since_a_year_before(snapshot_date, day) -%}
    {%- if churn.in_force('period_months') and not churn.has_subscriptions() -%}
        30 * (12 - {{ churn.months_between(day, snapshot_date) }})
    {%- else -%}
        364 - {{ churn.days_between(day, snapshot_date) }}
    {%- endif -%}
{%- endmacro %}
