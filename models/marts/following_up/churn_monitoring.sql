with outcomes as (
    select
        snapshot_date,
        model_id,
        arm,
        churn_probability as score,
        cast(churned as integer) as churners,
        cast(not churned as integer) as stayers
    from {{ ref('churn', 'int_churn__outcomes') }}
),

by_arm as (
    select
        *,
        coalesce(arm, 'unlisted') as segment
    from outcomes
    union all
    select
        *,
        'all' as segment
    from outcomes
),

steps as ({{ churn.score_steps('by_arm', 'snapshot_date, model_id, segment') }})  -- noqa: ST03

select
    snapshot_date,
    model_id,
    segment as arm,
    customers,
    churners,
    mean_probability,
    churn_rate,
    roc_auc,
    roc_auc_low,
    roc_auc_high,
    brier,
    top_decile_lift,
    top_decile_lift_low,
    top_decile_lift_high,
    top_decile_lift_ceiling
from ({{ churn.metrics('steps', 'snapshot_date, model_id, segment') }}) as metrics
