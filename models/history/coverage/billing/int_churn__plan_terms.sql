{{ config(enabled=churn.has_subscriptions()) }}

with paid as (
    select
        customer_id,
        coalesce(plan, '') as plan,
        cast(started_at as date) as start_date,
        cast(ended_at as date) as end_date
    from {{ ref('churn', 'int_churn__billing_rows') }}
    where is_paid
),

ends as (
    select * from {{ ref('churn', 'int_churn__billing_days') }}
    where is_end and billing_date < coalesce({{ churn.date_literal(churn.setting('as_of')) }}, {{ churn.today() }} + 1)
),

measured as (
    select
        paid.plan,
        {{ churn.add_days('paid.end_date', 'ends.gap_days') }} as known_date,
        {{ churn.days_between('paid.start_date', 'paid.end_date') }} as length_days,
        {{ churn.whole_months('length_days') }} as months,
        {{ churn.add_months('paid.start_date', 'months') }} = paid.end_date
        or (day(paid.start_date + 1) = 1 and day(paid.end_date + 1) = 1) as is_calendar,
        -- A row that nothing follows may have been cut short, and one of an odd length was prorated.
        coalesce(ends.gap_days <= 60, false) and (
            (months > 0 and (is_calendar or length_days = 30 * months))
            or length_days in (7, 14, 28, 56, 84, 364, 365)
        ) as is_full_term
    from paid
    inner join ends on paid.customer_id = ends.customer_id and paid.end_date = ends.billing_date
)

select
    plan,
    known_date,
    {{ churn.term_class('length_days') }} as term_class,
    count(*) as periods,
    count(*) filter (where is_calendar) as calendar_periods,
    cast(sum(length_days) as bigint) as total_days
from measured
-- Where each row is a whole subscription, a few have such a length by chance.
where is_full_term and (select avg(cast(every_row.is_full_term as integer)) from measured as every_row) >= 0.25
group by all
