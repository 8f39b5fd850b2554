select
    customer_id,
    snapshot_date,
    priority,
    churn_probability,
    customer_value,
    break_even_probability,
    expected_profit,
    arm,
    reason_1,
    reason_2,
    reason_3,
    renewal_date
from {{ ref('churn', 'int_churn__shortlist') }}
