{{ config(enabled=churn.is_dated()) }}

{% set has_contacts = churn.feature_plan().has_contacts %}

with population as (
    select * from {{ ref('churn', 'int_churn__cohort') }}
),

contacts as (
    select * from {{ ref('churn', 'base_churn__recorded_listings') }}
    where arm = 'contact'
)

select
    population.customer_id,
    {% if has_contacts %}
        count(contacts.snapshot_date) as retention_contacts,
        min({{ churn.days_between('contacts.snapshot_date', 'population.snapshot_date') }})
            as days_since_retention_contact,
    {% endif %}
    population.snapshot_date
from population
-- The record is never late, so these do not stop at the cutoff.
left join contacts  -- noqa: ST11
    on population.customer_id = contacts.customer_id and population.snapshot_date > contacts.snapshot_date
where {{ has_contacts }}
group by population.customer_id, population.snapshot_date
