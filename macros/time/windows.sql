{#
    The windows around a snapshot S, written once. `snapshot` is the alias of a relation with
    snapshot_date (S) and cutoff_date (S, or S - L where late rows cannot be told apart).
    The gates never call these macros: a mistake here must not also blind its own check.
#}

{% macro is_known_at(moment, snapshot) -%}
    {{ moment }} < {{ snapshot }}.cutoff_date
{%- endmacro %}


{# [S - A, S) #}
{% macro in_active_window(events, snapshot) -%}
    {{ events }}.event_date >= {{ churn.add_days(snapshot ~ '.snapshot_date', -churn.setting('active_days')) }}
    and {{ churn.is_known_at(events ~ '.known_date', snapshot) }}
{%- endmacro %}


{# [S, S + H) #}
{% macro in_label_window(events, snapshot, horizon_days=none) -%}
    {{ events }}.event_date >= {{ snapshot }}.snapshot_date
    and {{ events }}.event_date < {{ churn.label_window_end(snapshot, horizon_days) }}
{%- endmacro %}


{% macro label_window_end(snapshot, horizon_days=none) -%}
    {{ churn.add_days(snapshot ~ '.snapshot_date', horizon_days or churn.setting('horizon_days')) }}
{%- endmacro %}


{# The last moment at which a new billing row still continues one that has ended. #}
{% macro renewal_deadline(ended_at) -%}
    ({{ ended_at }} + interval 1 day)
{%- endmacro %}


{# A short log may train on one snapshot that has only half an active window behind it. #}
{% macro least_history_days() %}
    {{ return((churn.setting('active_days') + 1) // 2) }}
{% endmacro %}
