{{ config(materialized='churn_light_view') }}

{% set is_log = churn.has_events() and not churn.has_subscriptions() %}

with scores as (
    select
        max(snapshot_date) as snapshot_date,
        avg(churn_probability) as mean_risk,
        percentile_cont(0.5) within group (order by customer_value) as median_value
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where split = 'live'
)

select
    scores.snapshot_date,
    scores.mean_risk,
    scores.median_value,
    {{ churn.text(churn.setting('currency')) }} as currency,
    {{ (30 * churn.in_force('period_months') or churn.in_force('period_days') or 1) if is_log else 1 }} as period_days,
    {% if churn.has_events() %}
        {{ churn.days_between(
            '(select max(stops.end_date) from ' ~ ref('churn', 'int_churn__clock_stops') ~ ' as stops)',
            'scores.snapshot_date'
        ) }} as days_since_closure
    {% else %}
        cast(null as integer) as days_since_closure
    {% endif %}
from scores
