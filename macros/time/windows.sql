{#
    The windows around a snapshot S, written once. `snapshot` is the alias of a relation with
    snapshot_date (S) and cutoff_date (S, or S - L where late rows cannot be told apart).
    The gates never call these macros: a mistake here must not also blind its own check.
#}

{% macro is_known_at(moment, snapshot) -%}
    {{ moment }} < {{ snapshot }}.cutoff_date
{%- endmacro %}


{# [S - A, S) #}
{% macro active_window(snapshots) -%}
    {{ churn.window_days(snapshots, -churn.setting('active_days'), -1) }}
{%- endmacro %}


{# [S, S + H) #}
{% macro label_window(snapshots, horizon_days=none) -%}
    {{ churn.window_days(snapshots, 0, (horizon_days or churn.setting('horizon_days')) - 1) }}
{%- endmacro %}


{# A row per snapshot and day of its window. Events join on the day, three times as fast as on a range. #}
{% macro window_days(snapshots, first, last) -%}
    (
        select snapshots.*, {{ churn.add_days('snapshots.snapshot_date', 'offsets.n') }} as event_date
        from {{ snapshots }} as snapshots
        cross join {{ churn.numbers(first, last) }} as offsets
    )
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
