{{ config(enabled=churn.has_events()) }}

select
    horizon_days,
    is_current,
    snapshot_date,
    customers,
    churn_rate,
    returned_share,
    gap_share,
    median_gap_days,
    long_gap_days
from {{ ref('churn', 'int_churn__horizon_guide') }}
