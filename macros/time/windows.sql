{#
    The windows around a snapshot S, written once. `snapshot` is the alias of a relation with
    snapshot_date (S) and cutoff_date (S, or S - L where late rows cannot be told apart).
    The gates never call these macros: a mistake here must not also blind its own check.
#}

{% macro is_known_at(moment, snapshot) -%}
    {{ moment }} < {{ snapshot }}.cutoff_date
{%- endmacro %}


{# [S - A, S), as a row per snapshot and day. Events join on the day, three times as fast as on a range. #}
{% macro active_window(snapshots) -%}
    (
        select snapshots.*, {{ churn.add_days('snapshots.snapshot_date', 'offsets.n') }} as event_date
        from {{ snapshots }} as snapshots
        cross join {{ churn.numbers(-churn.setting('active_days'), -1) }} as offsets
    )
{%- endmacro %}


{# [S, S + H), likewise. H is each snapshot's horizon_days, as a listing keeps the one that it was recorded with. #}
{% macro label_window(snapshots) -%}
    (
        select snapshots.*, {{ churn.add_days('snapshots.snapshot_date', 'offsets.n') }} as event_date
        from {{ snapshots }} as snapshots
        inner join {{ churn.numbers(0, 3660) }} as offsets on offsets.n < snapshots.horizon_days
    )
{%- endmacro %}


{# The last moment at which a new billing row still continues one that has ended. #}
{% macro renewal_deadline(ended_at) -%}
    ({{ ended_at }} + interval 1 day)
{%- endmacro %}


{# A short log may train on one snapshot that has only half an active window behind it. #}
{% macro least_history_days() %}
    {{ return((churn.setting('active_days') + 1) // 2) }}
{% endmacro %}
