-- Each snapshot is built once, however many replays use it, and sampled on a large log.
{{ config(enabled=churn.has_backtest()) }}

{% set stand_ins = dict(churn.history_inputs(), int_churn__calendar='backtest_snapshots') %}

with backtest_snapshots as (
    select distinct
        snapshot_date,
        cutoff_date,
        active_days,
        horizon_days,
        true as is_label_final
    from {{ ref('churn', 'int_churn__backtest_calendar') }}
),

labels as ({{ churn.rerun('int_churn__labels', stand_ins) }}),

labelled as (
    select
        labels.*,
        md5(labels.customer_id || ' ' || labels.snapshot_date) as sort_key
    from labels
),

-- A late row can turn a churner into a customer who stayed. A replay must not know that before it arrived.
late_news as (
    {% if not churn.has_subscriptions() and 'recorded_at' in churn.column_kinds(stand_ins.int_churn__events) %}
        select {{ churn.few_rows('days') }}
            events.customer_id,
            days.snapshot_date,
            min(events.known_date) as known_date
        from {{ churn.label_window('backtest_snapshots') }} as days
        inner join {{ stand_ins.int_churn__events }} as events on days.event_date = events.event_date
        where events.is_activity
        group by events.customer_id, days.snapshot_date
    {% else %}
        select
            cast(null as string) as customer_id,
            cast(null as date) as snapshot_date,
            cast(null as date) as known_date
    {% endif %}
),

sampled as (
    {{ churn.with_sample('labelled', 'snapshot_date', churn.setting('max_training_rows') // 5) }}
)

select
    sampled.*,
    late_news.known_date as stay_known_date
from sampled
left join late_news on sampled.customer_id = late_news.customer_id and sampled.snapshot_date = late_news.snapshot_date
where sampled.is_fitted
