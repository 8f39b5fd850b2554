-- Each replay's rows, with the labels that it learns from as they stood on its date.
{{ config(enabled=churn.has_backtest(), materialized='churn_light_view') }}

select
    calendar.backtest_date as replay_variant,
    cohort.customer_id,
    cohort.snapshot_date,
    calendar.split,
    cohort.churned
    or coalesce(calendar.split <> 'test' and cohort.stay_known_date >= calendar.backtest_date, false) as churned,
    cohort.sort_key
{{ churn.typed_features('features') }}
from {{ ref('churn', 'int_churn__backtest_calendar') }} as calendar
inner join {{ ref('churn', 'int_churn__backtest_cohort') }} as cohort on calendar.snapshot_date = cohort.snapshot_date
inner join {{ ref('churn', 'int_churn__backtest_features') }} as features
    on cohort.customer_id = features.customer_id and cohort.snapshot_date = features.snapshot_date
