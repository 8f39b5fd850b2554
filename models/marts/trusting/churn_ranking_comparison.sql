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
        'default' as ranking,
        -money_rank as score
    from held_out
    union all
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
    {{ churn.ranked(
        'rankings', ['ranking', churn.capacity_pool()], ['score'], 'sort_key asc, customer_id asc', rank='place'
    ) }}
),

placed as (
    select
        *,
        place <= {{ churn.pool_capacity() }} as has_place
    from ranked
)

select
    ranking,
    split,
    snapshot_date,
    count(*) filter (where has_place) as customers_contacted,
    count(*) filter (where has_place and churned) as churners_reached,
    sum(churned_spend * cast(has_place as integer)) filter (where churned) as churner_spend_reached,
    churner_spend_reached / nullif(sum(churned_spend), 0) as churner_spend_share
from placed
group by ranking, split, snapshot_date
