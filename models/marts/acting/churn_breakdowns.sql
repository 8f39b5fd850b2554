select
    customer_id,
    theme,
    contribution,
    reason_rank
from {{ ref('churn', 'int_churn__reasons') }}
where contribution is not null
