{{ config(materialized='view') }}

with ranks as (
    select
        scores.customer_id,
        scores.money_rank,
        scores.capacity
    from {{ ref('churn', 'int_churn__priced_scores') }} as scores
    anti join {{ ref('churn', 'int_churn__kept_off') }} as kept_off on scores.customer_id = kept_off.customer_id
    where scores.split = 'live' and scores.is_worth_contacting
),

-- An offer that would not pay can still be drawn, so that it stays measurable. One that would do harm cannot.
options as (
    select * from {{ ref('churn', 'int_churn__offer_options') }}
    where
        split = 'live'
        and coalesce(churn_reduction >= 0, true)
        and coalesce(expected_cost <= {{ churn.number_setting('budget') }}, true)
)

select
    options.*,
    ranks.money_rank,
    {{ churn.capacity_pool() }} as pool,
    {{ churn.pool_capacity() }} as places,
    {{ churn.digest_fraction('options.sort_key', 2) }} as price_offset,
    count(*) over one_customer - 1 as other_offers,
    sum({{ churn.millionths('options.expected_cost') }}) over one_customer / 1e6 as cost_of_all,
    max(options.expected_cost) over one_customer as dearest_cost
from options
inner join ranks on options.customer_id = ranks.customer_id
window one_customer as (partition by options.customer_id)
