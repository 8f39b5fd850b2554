{{ config(materialized='churn_light_view') }}

with live as (  -- noqa: ST03
    select * from {{ ref('churn', 'int_churn__priced_scores') }}
    where split = 'live'
),

ranked as ({{ churn.ranked('live', [], ['churn_probability'], 'sort_key asc, customer_id asc', rank='risk_rank') }})

select
    ranked.customer_id,
    ranked.snapshot_date,
    ranked.segment,
    ranked.churn_probability,
    ranked.risk_rank,
    cast(1 + floor(10 * (ranked.risk_rank - 1) / ranked.customers) as integer) as risk_decile,
    ranked.customer_value,
    ranked.extended_value,
    ranked.is_value_vouched,
    ranked.break_even_probability,
    ranked.expected_profit,
    ranked.offer as best_offer,
    models.model_name,
    models.model_id
from ranked
inner join {{ ref('churn', 'int_churn__models') }} as models on models.stage = 'live'
