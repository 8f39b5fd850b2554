with recorded as {{ churn.read_anew() }} (
    select * from {{ ref('churn', 'int_churn__outcomes') }}
),

large_dates as (
    select snapshot_date from recorded
    group by snapshot_date
    having count(*) > 20000
),

-- Sorting every score of every week would take seconds on a long record. Among many unlisted, narrow bands will do.
outcomes as (
    select
        recorded.snapshot_date,
        recorded.model_id,
        recorded.arm,
        -- Rounding must not take the mean of equal scores off them.
        least(
            greatest(avg(recorded.churn_probability), min(recorded.churn_probability)), max(recorded.churn_probability)
        ) as score,
        sum(cast(recorded.churned as integer)) as churners,
        sum(cast(not recorded.churned as integer)) as stayers
    from recorded
    left join large_dates on recorded.snapshot_date = large_dates.snapshot_date
    group by
        recorded.snapshot_date, recorded.model_id, recorded.arm,
        case
            when large_dates.snapshot_date is null or recorded.arm is not null then recorded.churn_probability
            else {{ churn.score_band('recorded.churn_probability') }}
        end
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
