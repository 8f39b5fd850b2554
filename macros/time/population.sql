{# Who could still churn at each snapshot of `calendar`. A macro, so that the replay runs this very SQL. #}
{% macro population(inputs, calendar) %}
    select distinct
        history.customer_id,
        calendar.snapshot_date,
        calendar.cutoff_date
    from {{ calendar }} as calendar
    {% if churn.has_subscriptions() -%}
    inner join {{ inputs.subscriptions }} as history
        on {{ churn.is_known_at('history.started_at', 'calendar') }}
    where history.ended_at is null
        or not {{ churn.is_known_at(churn.renewal_deadline('history.ended_at'), 'calendar') }}
    {%- else -%}
    inner join {{ inputs.events }} as history
        on {{ churn.in_active_window('history', 'calendar') }}
    where history.is_activity
    {%- endif %}
{% endmacro %}
