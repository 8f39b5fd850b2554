{{ config(enabled=churn.is_dated()) }}

{% set days_before = [30, 90, 365] %}

with listings as (
    select
        listings.customer_id,
        listings.snapshot_date,
        {{ churn.add_days('listings.snapshot_date', '-coverage.blind_days') }} as cutoff_date,
        cast(least(
            greatest({{ churn.days_between('listings.snapshot_date', 'coverage.as_of_date') }} - coverage.late_days, 0),
            coverage.value_days
        ) as integer) as revenue_days,
        revenue_days = coverage.value_days as is_revenue_final,
        least(listings.horizon_days, revenue_days) as offer_days
    from {{ ref('churn', 'base_churn__recorded_listings') }} as listings
    inner join {{ ref('churn', 'int_churn__coverage') }} as coverage
        on listings.snapshot_date between coverage.first_date and coverage.as_of_date
    where {{ churn.revenue_source() is not none }}
)

select
    listings.customer_id,
    listings.snapshot_date,
    listings.revenue_days,
    listings.is_revenue_final,
    {% for days in days_before %}
        {{ churn.revenue_between(churn.add_days('listings.snapshot_date', -days), 'listings.cutoff_date') }}
            as revenue_{{ days }}_before,
    {% endfor %}
    {{ churn.revenue_between('listings.snapshot_date', 'listings.snapshot_date + listings.offer_days') }}
        as horizon_revenue,
    {{ churn.revenue_between('listings.snapshot_date', 'listings.snapshot_date + listings.revenue_days') }} as revenue
from listings
left join {{ ref('churn', 'int_churn__revenue') }} as revenue
    on
        listings.customer_id = revenue.customer_id
        and listings.snapshot_date - {{ days_before | max }} <= revenue.last_date
        and listings.snapshot_date + listings.revenue_days > revenue.first_date
group by listings.customer_id, listings.snapshot_date, listings.revenue_days, listings.is_revenue_final
