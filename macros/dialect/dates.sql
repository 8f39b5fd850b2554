{% macro days_between(earlier, later) -%}
    {{ return(adapter.dispatch('days_between', 'churn')(earlier, later)) }}
{%- endmacro %}

{% macro default__days_between(earlier, later) -%}
    (cast({{ later }} as date) - cast({{ earlier }} as date))
{%- endmacro %}

{% macro spark__days_between(earlier, later) -%}
    cast(datediff(cast({{ later }} as date), cast({{ earlier }} as date)) as bigint)
{%- endmacro %}


{% macro add_days(day, days) -%}
    ({{ day }} + cast({{ days }} as integer))
{%- endmacro %}


{% macro date_literal(day) -%}
    cast({{ churn.text(day) }} as date)
{%- endmacro %}


{% macro today() -%}
    {{ churn.date_literal(run_started_at.astimezone(modules.pytz.timezone(churn.setting('timezone'))).date()) }}
{%- endmacro %}
