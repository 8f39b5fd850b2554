select
    model_name,
    is_champion,
    split,
    customer_id,
    snapshot_date,
    churned,
    raw_probability,
    churn_probability,
    recency_segment,
    loyalty_segment,
    due_segment,
    plan_segment,
    segment
from {{ ref('churn', 'int_churn__predictions') }}
