with steps as (
    select
        *,
        all_churners + all_stayers as all_customers
    from {{ ref('churn', 'int_churn__score_steps') }}
    where segment = 'all'
),

-- Tied scores that straddle a boundary are shared between the deciles on either side.
shares as (
    select
        steps.*,
        deciles.n as decile,
        {{ churn.share_of_step_between(
            churn.last_rank('steps.all_customers', 'deciles.n - 1'), churn.last_rank('steps.all_customers', 'deciles.n')
        ) }} as step_share
    from steps
    cross join {{ churn.numbers(1, 10) }} as deciles
),

deciles as (
    select
        model_name,
        is_champion,
        split,
        snapshot_date,
        decile,
        round(sum(step_share * (step_churners + step_stayers))) as customers,
        sum(step_share * step_churners) as churners,
        sum(step_share * raw_probability) as raw_probability_sum,
        sum(step_share * (step_churners + step_stayers) * score) as probability_sum,
        nullif(max(all_churners), 0) as all_churners,
        max(all_customers) as all_customers
    from shares
    where step_share > 0
    group by model_name, is_champion, split, snapshot_date, decile
)

select
    model_name,
    is_champion,
    split,
    snapshot_date,
    decile,
    cast(customers as bigint) as customers,
    churners,
    raw_probability_sum / customers as mean_raw_probability,
    probability_sum / customers as mean_probability,
    churners / customers as churn_rate,
    churners / customers * all_customers / all_churners as lift,
    least(all_customers / customers, all_customers / all_churners) as lift_ceiling,
    sum(churners) over (partition by model_name, split, snapshot_date order by decile) / all_churners
        as cumulative_recall
from deciles
