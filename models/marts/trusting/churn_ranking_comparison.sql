with held_out as (
    select
        *,
        case when churned then coalesce(yearly_revenue, customer_value) else 0 end as churned_spend
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where split <> 'live'
),

ranked as (
    select
        *,
        'default' as ranking,
        money_rank as place
    from held_out
    union all
    select
        *,
        'probability' as ranking,
        row_number() over (order by churn_probability desc, sort_key asc) as place
    from held_out
    union all
    select
        *,
        'value' as ranking,
        row_number() over (order by customer_value desc nulls last, sort_key asc) as place
    from held_out
    where customer_value is not null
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
