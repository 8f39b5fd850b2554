select
    kind,
    feature,
    reference_date,
    snapshot_date,
    reference_customers,
    customers,
    psi,
    status,
    moves_with_calendar
from {{ ref('churn', 'int_churn__drift') }}
