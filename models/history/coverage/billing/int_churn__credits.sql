{{ config(enabled=churn.has_subscriptions()) }}

with lines as (
    select * from {{ ref('churn', 'int_churn__billing_lines') }}
),

pairs as (
    select
        credits.customer_id,
        charges.line_number,
        credits.line_number as credit_number,
        charges.subscription_id,
        credits.started_at,
        credits.ended_at,
        credits.end_reason,
        -credits.monthly_amount as credited_amount,
        charges.started_at as charged_at,
        charges.monthly_amount as charged_amount,
        (charges.plan is not distinct from credits.plan) as is_same_plan,
        charges.copy_number = credits.copy_number as is_same_copy,
        (cast(charges.ended_at as date) is not distinct from cast(credits.ended_at as date)) as is_same_end,
        is_same_end or coalesce(credits.ended_at > charges.ended_at, credits.ended_at is null) as runs_to_end,
        -- It is the charge's share for the days that were left, give or take one.
        coalesce(
            charges.started_at < credits.started_at
            and credited_amount < charged_amount
            and abs(
                credited_amount / charged_amount * {{ churn.days_between('charges.started_at', 'credits.ended_at') }}
                - {{ churn.days_between('credits.started_at', 'credits.ended_at') }}
            ) <= 1,
            false
        ) as is_prorated,
        is_prorated or credited_amount >= charged_amount as is_whole
    from lines as credits
    inner join lines as charges
        on
            credits.customer_id = charges.customer_id
            and coalesce(credits.subscription_id = charges.subscription_id, true)
            and credits.started_at >= charges.started_at
            and coalesce(credits.started_at < charges.ended_at, true)
    where
        credits.monthly_amount < 0
        and coalesce(credits.ended_at > credits.started_at, true)
        and charges.is_paid
        and charges.monthly_amount > 0
),

ranked as (
    select
        *,
        min(case when is_same_end then charged_at end) over (partition by customer_id, credit_number)
            as period_started_at,
        row_number() over (
            partition by customer_id, credit_number
            order by
                is_same_plan desc,
                is_same_end desc,
                credited_amount <= charged_amount desc,
                -- A charge that starts with a credit in mid-period is what the customer changed to.
                charged_at < started_at desc,
                is_whole desc,
                charged_at desc,
                charged_amount desc,
                is_same_copy desc,
                line_number asc
        ) as preference
    from pairs
)

select
    customer_id,
    line_number,
    subscription_id,
    started_at,
    ended_at,
    period_started_at,
    end_reason,
    credited_amount,
    runs_to_end,
    is_prorated,
    is_whole
from ranked
-- A free month inside a year's term ends nothing.
where preference = 1 and (runs_to_end or not is_whole)
