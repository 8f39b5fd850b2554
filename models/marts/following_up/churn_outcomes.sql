select
    customer_id,
    snapshot_date,
    arm,
    offer,
    retained,
    revenue,
    revenue_days,
    is_revenue_final,
    cost,
    later_cost
from {{ ref('churn', 'int_churn__listing_results') }}
