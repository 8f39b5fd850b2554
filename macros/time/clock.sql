{# A value of int_churn__coverage, such as the horizon in force, to write into SQL as a literal. #}
{% macro in_force(name) %}
    {% set coverage = churn.fetch(ref('churn', 'int_churn__coverage')) | first %}
    {{ return(coverage[name] | int if coverage and coverage[name] is not none else 0) }}
{% endmacro %}


{#
    The days from an event to a later date, as features count them. Where rows are monthly, every month has 30. The clock
    stops while the business is shut or the whole log is out for long, or everyone would seem to have fallen silent.
#}
{% macro elapsed_days(earlier, later) -%}
    {%- set stops = churn.fetch(ref('churn', 'int_churn__clock_stops')) | sort(attribute='first_date') -%}
    {%- set elapsed = churn.months_between if churn.in_force('period_months') else churn.days_between -%}
    {%- set unit = '30 * ' if churn.in_force('period_months') else '' -%}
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
        ceil({{ churn.months_between(day, 'coverage.as_of_date') }} / coverage.period_months),
        {{ churn.days_between(day, 'coverage.as_of_date') }}
    )
{%- endmacro %}


{# How many of the days of `span`, which has a first_date and a last_date, lie in [start, end). #}
{% macro days_in_common(span, start, end) -%}
    {{ churn.days_between(
        'greatest(' ~ span ~ '.first_date, ' ~ start ~ ')', 'least(' ~ span ~ '.last_date + 1, ' ~ end ~ ')'
    ) }}
{%- endmacro %}
