{#
    The windows around a snapshot S, written once. `snapshot` is the alias of a relation with
    snapshot_date (S) and cutoff_date (S, or S - L where late rows cannot be told apart).
    The gates never call these macros: a mistake here must not also blind its own check.
#}

{% macro is_known_at(moment, snapshot) -%}
    {{ moment }} < {{ snapshot }}.cutoff_date
{%- endmacro %}


{# A calendar's columns for the snapshot `day`, beside `coverage`. Where rows are monthly, windows are whole months. #}
{% macro windows_at(day) -%}
    {{ churn.add_days(day, '-coverage.blind_days') }} as cutoff_date,
    cast(coalesce({{ churn.days_between(churn.add_months(day, '-coverage.active_months'), day) }}, coverage.active_days)
        as integer) as active_days,
    {{ churn.horizon_at(day) }} as horizon_days,
    {{ 'coverage.grace_days,' if churn.has_subscriptions() }}
    {{ churn.label_final_date(day) }} as label_final_date
{%- endmacro %}


{% macro horizon_at(day) -%}
    cast(coalesce({{ churn.days_between(day, churn.add_months(day, 'coverage.horizon_months')) }}, coverage.horizon_days)
        {{ '- coverage.days_short' if churn.has_subscriptions() }} as integer)
{%- endmacro %}


{# How long a label waits once its window has closed: L, and for subscriptions G. #}
{% macro label_wait() -%}
    (coverage.late_days{{ ' + coverage.renewal_wait_days' if churn.has_subscriptions() }})
{%- endmacro %}


{% macro label_final_date(day) -%}
    {%- set days_short = ' + coverage.days_short' if churn.has_subscriptions() else '' -%}
    {{ churn.add_days(day, churn.horizon_at(day) ~ days_short ~ ' + ' ~ churn.label_wait()) }}
{%- endmacro %}


{# [S - A, S), as a row per snapshot and day. Events join on the day, three times as fast as on a range. #}
{% macro active_window(snapshots) -%}
    (
        select snapshots.*, {{ churn.add_days('snapshots.snapshot_date', '-offsets.n') }} as event_date
        from {{ snapshots }} as snapshots
        inner join {{ churn.numbers(1, 3700) }} as offsets on offsets.n <= snapshots.active_days
    )
{%- endmacro %}


{# [S, S + H), likewise. H is each snapshot's horizon_days, as a listing keeps the one that it was recorded with. #}
{% macro label_window(snapshots) -%}
    (
        select snapshots.*, {{ churn.add_days('snapshots.snapshot_date', 'offsets.n') }} as event_date
        from {{ snapshots }} as snapshots
        inner join {{ churn.numbers(0, 3700) }} as offsets on offsets.n < snapshots.horizon_days
    )
{%- endmacro %}


{# Aggregates a window's activity and closing events: no closing stands, as only a later day's activity undoes one. #}
{% macro ends_active(events) -%}
    {%- if churn.setting('closing_event_types') -%}
        (max({{ events }}.event_date) > max({{ events }}.event_date) filter (where {{ events }}.is_closing)
        or not bool_or({{ events }}.is_closing))
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
