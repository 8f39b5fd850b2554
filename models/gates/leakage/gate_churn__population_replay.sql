{{ config(enabled=churn.is_dated()) }}

with memberships as (
    select
        replay_variant,
        customer_id,
        snapshot_date
    from {{ ref('churn', 'int_churn__replayed_features') }}
    union all
    select
        'built' as replay_variant,
        population.customer_id,
        population.snapshot_date
    from {{ ref('churn', 'int_churn__population') }} as population
    inner join {{ ref('churn', 'int_churn__replay_customers') }} as sampled
        on population.customer_id = sampled.customer_id
),

disputed as (
    select
        customer_id,
        snapshot_date
    from memberships
    group by customer_id, snapshot_date
    having count(distinct replay_variant) < 4
)

select
    'error' as severity,
    cast(snapshot_date as string) as subject,
    'The population at ' || snapshot_date || ' leaks the future: ' || count(*) || ' replayed customers, such as '
    || min(customer_id) || ', enter or leave it when the data from that date on is deleted or altered.'
    || ' Choose the population from earlier rows only.' as message
from disputed
group by snapshot_date
