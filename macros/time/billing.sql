{# Whether a row that starts at `started_at` continues one that ended at `ended_at`. Gaps are counted in dates. #}
{% macro is_within_grace(ended_at, started_at) -%}
    {{ churn.days_between(ended_at, started_at) }} <= {{ churn.in_force('grace_days') }}
{%- endmacro %}


{# Whether an end is not the churn to predict. Never null. #}
{% macro is_ignored_end(end_reason) -%}
    {{ churn.is_one_of('lower(' ~ end_reason ~ ')', churn.setting('ignored_end_reasons') | map('trim') | map('lower')) }}
{%- endmacro %}


{# Beside int_churn__billing_rhythm, where day 0 is a month's last. Never null. #}
{% macro is_billing_day(day, rhythm) -%}
    coalesce({{ rhythm }}.billing_day_of_month = case when day({{ day }} + 1) = 1 then 0 else day({{ day }}) end, false)
{%- endmacro %}


{% macro whole_months(days) -%}
    cast(floor({{ days }} / 30.4375e0 + 0.5e0) as integer)
{%- endmacro %}


{# One number of days for all periods of the same term, however long their months were. #}
{% macro term_class(days) -%}
    case when {{ days }} < 28 then {{ days }} else 30 * {{ churn.whole_months(days) }} end
{%- endmacro %}
