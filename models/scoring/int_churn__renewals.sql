{{ config(enabled=churn.has_subscriptions()) }}

with live as (
    select * from {{ ref('churn', 'int_churn__live_examples') }}
),

-- Rows that are each a whole term, and not a whole subscription or one month of a contract.
terms as (
    select * from {{ ref('churn', 'int_churn__billing_rows') }}
    where
        is_paid
        and exists (select 1 from {{ ref('churn', 'int_churn__plan_terms') }})
        and coalesce(
            abs({{ churn.days_between('period_started_at', 'ended_at') }} - 30.4375e0 * term_months) <= 4, true
        )
)

-- A feature must guess a running period's end, but the list can simply show it.
select
    live.customer_id,
    coalesce(cast(max(terms.ended_at) as date), {{ churn.add_days('live.snapshot_date', 'live.days_to_renewal') }})
        as renewal_date
from live
left join terms
    on
        live.customer_id = terms.customer_id
        and live.subscription_plan is not distinct from terms.plan
        and live.days_since_renewal = {{ churn.days_between('terms.period_started_at', 'live.snapshot_date') }}
        and live.snapshot_date <= terms.ended_at
group by live.customer_id, live.snapshot_date, live.days_to_renewal
