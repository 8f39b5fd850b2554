{{ config(materialized='churn_light_view') }}

select
    model_name,
    is_champion,
    split,
    snapshot_date,
    customer_id,
    1 / (1 + exp(-{{ churn.score_band('churn_probability') }} / 500)) as score,
    cast(churned as integer) as churners,
    cast(not churned as integer) as stayers
from {{ ref('churn', 'int_churn__predictions') }}
where split <> 'validation' and (is_champion or model_name = 'one_column')
