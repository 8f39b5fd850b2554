with steps as (
    {{ churn.score_steps(ref('churn', 'int_churn__banded_scores'), 'model_name, is_champion, split, snapshot_date') }}
),

points as (
    select
        *,
        churners_through / nullif(all_churners, 0) as recall,
        stayers_through / nullif(all_stayers, 0) as false_positive_rate,
        floor(100 * (recall + false_positive_rate)) as stretch
    from steps
    where all_churners > 0 and all_stayers > 0
)

select
    model_name,
    is_champion,
    split,
    snapshot_date,
    score as threshold,
    cast(churners_through + stayers_through as bigint) as customers_flagged,
    recall,
    false_positive_rate,
    churners_through / (churners_through + stayers_through) as flagged_churn_rate
from points
-- The last point on each of 200 equal stretches of the ROC curve.
qualify row_number() over (partition by model_name, split, snapshot_date, stretch order by score) = 1
