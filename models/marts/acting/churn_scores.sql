select
    customer_id,
    snapshot_date,
    churn_probability,
    risk_rank,
    risk_decile,
    customer_value,
    break_even_probability,
    expected_profit,
    model_name,
    model_id
from {{ ref('churn', 'int_churn__scores') }}
