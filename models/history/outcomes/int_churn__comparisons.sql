{{ config(enabled=churn.is_dated(), materialized='churn_light_view') }}

with listings as (
    select * from {{ ref('churn', 'base_churn__recorded_listings') }}
),

offers as (
    select distinct offer from listings
    where offer is not null
),

paired as (
    select
        listings.customer_id,
        listings.snapshot_date,
        listings.segment,
        listings.churn_probability,
        listings.control_share,
        offers.offer,
        listings.arm = 'contact' as is_contact,
        {{ churn.json_number('listings.offer_chances', 'offers.offer') }} as offer_chance
    from listings
    inner join offers on listings.offer = offers.offer or listings.arm = 'control'
)

select
    paired.customer_id,
    paired.snapshot_date,
    paired.segment,
    paired.churn_probability,
    paired.offer,
    paired.is_contact,
    outcomes.churned,
    paired.offer_chance / (paired.offer_chance + paired.control_share) as chance
from paired
left join {{ ref('churn', 'int_churn__outcomes') }} as outcomes
    on
        paired.customer_id = outcomes.customer_id
        and paired.snapshot_date = outcomes.snapshot_date
        and outcomes.arm is not null
-- Whoever could not have been in both arms compares nothing.
where paired.offer_chance > 0 and paired.control_share > 0
