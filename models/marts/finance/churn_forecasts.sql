{{ config(enabled=churn.is_dated()) }}

select
    customer_id,
    snapshot_date,
    split,
    expected_revenue,
    actual_revenue,
    past_revenue
from {{ ref('churn', 'int_churn__held_out_revenue') }}
where split = 'test'
union all
select
    customer_id,
    snapshot_date,
    split,
    expected_revenue,
    actual_revenue,
    past_revenue
from {{ ref('churn', 'int_churn__live_revenue') }}
