select
    customer_id,
    reason_rank,
    reason,
    theme,
    feature,
    contribution
from {{ ref('churn', 'int_churn__reasons') }}
where reason_rank is not null
