with listed as (
    select * from {{ ref('churn', 'int_churn__listed') }}
),

reasons as (
    select
        customer_id,
        max(reason) filter (where reason_rank = 1) as reason_1,
        max(reason) filter (where reason_rank = 2) as reason_2,
        max(reason) filter (where reason_rank = 3) as reason_3
    from {{ ref('churn', 'churn_reasons') }}
    group by customer_id
)

select
    listed.customer_id,
    listed.snapshot_date,
    listed.priority,
    listed.churn_probability,
    listed.customer_value,
    listed.break_even_probability,
    listed.expected_profit,
    listed.arm,
    reasons.reason_1,
    reasons.reason_2,
    reasons.reason_3
from listed
left join reasons on listed.customer_id = reasons.customer_id
