{{ config(enabled=churn.has_subscriptions()) }}

select
    billing.customer_id,
    billing.subscription_id,
    billing.started_at,
    case when billing.ended_at < coverage.as_of_date then billing.ended_at end as ended_at,
    billing.period_started_at,
    billing.plan,
    billing.monthly_amount,
    billing.charged_amount,
    billing.term_months,
    case when billing.notice_at < coverage.as_of_date then billing.notice_at end as notice_at,
    case when billing.ended_at < coverage.as_of_date then billing.end_reason end as end_reason,
    billing.is_paid
from {{ ref('churn', 'int_churn__billing_rows') }} as billing
inner join {{ ref('churn', 'int_churn__coverage') }} as coverage on billing.started_at < coverage.as_of_date
