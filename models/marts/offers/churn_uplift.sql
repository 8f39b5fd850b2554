select
    customer_id,
    offer,
    churn_reduction,
    is_learned,
    expected_cost,
    expected_profit
from {{ ref('churn', 'int_churn__offer_options') }}
where split = 'live'
