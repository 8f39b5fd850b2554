{{ config(enabled=churn.has_subscriptions()) }}

with endings as (
    select * from {{ ref('churn', 'int_churn__endings') }}
),

populations as (
    select
        snapshot_date,
        count(*) as customers
    from {{ ref('churn', 'int_churn__population') }}
    group by snapshot_date
)

select
    calendar.split,
    endings.snapshot_date,
    endings.end_reason,
    not endings.is_ignored as is_churn,
    count(*) as customers,
    count(*) / populations.customers as share_of_population
from endings
inner join {{ ref('churn', 'int_churn__calendar') }} as calendar on endings.snapshot_date = calendar.snapshot_date
inner join populations on endings.snapshot_date = populations.snapshot_date
group by calendar.split, endings.snapshot_date, endings.end_reason, endings.is_ignored, populations.customers
