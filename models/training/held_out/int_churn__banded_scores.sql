{{ config(materialized='view') }}

with predictions as (
    select
        *,
        least(greatest(churn_probability, 1e-9), 1 - 1e-9) as probability
    from {{ ref('churn', 'int_churn__predictions') }}
    where split <> 'validation' and (is_champion or model_name = 'one_column')
)

select
    model_name,
    is_champion,
    split,
    snapshot_date,
    customer_id,
    1 / (1 + exp(-floor(500 * ln(probability / (1 - probability))) / 500)) as score,
    cast(churned as integer) as churners,
    cast(not churned as integer) as stayers
from predictions
