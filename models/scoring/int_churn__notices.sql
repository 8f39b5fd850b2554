{{ config(enabled=churn.has_subscriptions()) }}

{% set stand_ins = dict(churn.history_inputs(), int_churn__calendar='today') %}

with today as (
    select
        as_of_date as snapshot_date,
        as_of_date as cutoff_date
    from {{ ref('churn', 'int_churn__coverage') }}
),

subscribers as ({{ churn.rerun('int_churn__subscribers', stand_ins) }})

-- Notice makes an end known, though it is still to come.
select
    subscribers.customer_id,
    cast(min(billing.notice_at) as date) as notice_date,
    cast(max(billing.stated_end_at) as date) as end_date,
    {{ churn.exact_sum('billing.monthly_amount') }} as monthly_amount
from subscribers
inner join {{ ref('churn', 'int_churn__billing_rows') }} as billing
    on
        subscribers.customer_id = billing.customer_id
        and subscribers.snapshot_date > greatest(billing.started_at, billing.notice_at)
        and coalesce(subscribers.snapshot_date <= billing.ended_at, true)
where subscribers.has_given_notice and billing.is_paid and billing.notice_at is not null
group by subscribers.customer_id
