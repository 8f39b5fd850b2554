select
    customer_id,
    snapshot_date,
    arm,
    priority,
    churn_probability,
    customer_value,
    is_value_vouched,
    expected_profit,
    model_id,
    horizon_days,
    late_days,
    cooldown_days,
    control_share,
    assumed_save_rate,
    offer_cost,
    contact_cost
from {{ ref('churn', 'int_churn__contacts') }}
