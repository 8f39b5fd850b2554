{{ config(enabled=churn.has_backtest()) }}

{% set keys = 'snapshot_date, contender, model_name, fitted_rows, last_fitted_date' %}

with scores as (  -- noqa: ST03
    select
        {{ keys }},
        churn_probability as score,
        cast(churned as integer) as churners,
        cast(not churned as integer) as stayers
    from {{ ref('churn', 'int_churn__backtest_scores') }}
),

steps as ({{ churn.score_steps('scores', keys) }}),  -- noqa: ST03

metrics as ({{ churn.metrics('steps', keys) }})

select
    champion.snapshot_date,
    champion.model_name,
    champion.fitted_rows,
    champion.last_fitted_date,
    champion.customers,
    champion.churners,
    champion.mean_probability,
    champion.churn_rate,
    champion.roc_auc,
    champion.roc_auc_low,
    champion.roc_auc_high,
    one_column.roc_auc as one_column_roc_auc,
    champion.roc_auc - one_column.roc_auc as roc_auc_gain,
    champion.top_decile_lift,
    one_column.top_decile_lift as one_column_top_decile_lift,
    champion.top_decile_lift_ceiling,
    avg(champion.roc_auc) over () as roc_auc_mean,
    stddev_samp(champion.roc_auc) over () as roc_auc_sd,
    avg(champion.roc_auc - one_column.roc_auc) over () as roc_auc_gain_mean,
    stddev_samp(champion.roc_auc - one_column.roc_auc) over () as roc_auc_gain_sd
from metrics as champion
inner join metrics as one_column on champion.snapshot_date = one_column.snapshot_date and one_column.contender = 'rule'
where champion.contender = 'champion'
