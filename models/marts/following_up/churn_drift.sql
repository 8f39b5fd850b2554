select
    kind,
    feature,
    reference_date,
    snapshot_date,
    reference_customers,
    customers,
    psi,
    status,
    may_grow_with_time
from {{ ref('churn', 'int_churn__drift') }}
