with held_out as (
    select
        *,
        case when churned then coalesce(yearly_revenue, customer_value) else 0 end as churned_spend
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where split <> 'live'
),

rankings as (  -- noqa: ST03
    select
        *,
        'probability' as ranking,
        churn_probability as score
    from held_out
    union all
    select
        *,
        'value' as ranking,
        customer_value as score
    from held_out
    where customer_value is not null
),

ranked as (
    select
        *,
        'default' as ranking,
        benefit as score,
        money_rank as place
    from held_out
    union all
    {{ churn.ranked('rankings', ['ranking'], ['score'], 'sort_key asc, customer_id asc', rank='place') }}
)

select
    ranking,
    split,
    snapshot_date,
    count(*) filter (where place <= capacity) as customers_contacted,
    count(*) filter (where place <= capacity and churned) as churners_reached,
    sum(churned_spend * cast(place <= capacity as integer)) filter (where churned) as churner_spend_reached,
    churner_spend_reached / nullif(sum(churned_spend), 0) as churner_spend_share
from ranked
group by ranking, split, snapshot_date
