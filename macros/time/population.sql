{# Who could still churn at each snapshot of `calendar`. A macro, so that the replay runs this very SQL. #}
{% macro population(inputs, calendar) %}
    select distinct
        history.customer_id,
        calendar.snapshot_date,
        calendar.cutoff_date
    {% if churn.has_subscriptions() -%}
    from {{ calendar }} as calendar
    inner join {{ inputs.subscriptions }} as history
        on {{ churn.is_known_at('history.started_at', 'calendar') }}
    where history.ended_at is null
        or not {{ churn.is_known_at(churn.renewal_deadline('history.ended_at'), 'calendar') }}
    {%- else -%}
    from {{ churn.active_window(calendar) }} as calendar
    inner join {{ inputs.events }} as history on calendar.event_date = history.event_date
    where history.is_activity and {{ churn.is_known_at('history.known_date', 'calendar') }}
    {%- endif %}
{% endmacro %}
