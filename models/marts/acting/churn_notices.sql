{{ config(enabled=churn.has_subscriptions()) }}

select
    customer_id,
    notice_date,
    end_date,
    monthly_amount
from {{ ref('churn', 'int_churn__notices') }}
