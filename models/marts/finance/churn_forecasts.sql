{{ config(enabled=churn.is_dated()) }}

select
    customer_id,
    snapshot_date,
    split,
    expected_revenue,
    actual_revenue,
    past_revenue
from {{ ref('churn', 'int_churn__tested_revenue') }}
union all
select
    customer_id,
    snapshot_date,
    split,
    expected_revenue,
    actual_revenue,
    past_revenue
from {{ ref('churn', 'int_churn__live_revenue') }}
