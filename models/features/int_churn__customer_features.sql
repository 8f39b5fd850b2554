{{ config(enabled=churn.is_dated()) }}

{% set is_current %}coalesce(not {{ churn.is_known_at('customers.valid_to', 'population') }}, true){% endset %}

with population as (
    select * from {{ ref('churn', 'int_churn__cohort') }}
),

customers as (
    select * from {{ ref('churn', 'stg_churn__customers') }}
)

-- Every name is qualified: an attribute may be called anything.
select
    population.customer_id,
    population.snapshot_date,
    {% for attribute in churn.feature_plan().attributes %}
        case when {{ is_current }} then {{ churn.as_feature('customers', attribute, 'population.snapshot_date') }} end
            as {{ churn.quoted(attribute.feature) }},
    {% endfor %}
    case when {{ is_current }} then customers.value end as stated_value,
    {{ churn.segment_of('customers') }} as segment,
    case
        when {{ churn.is_known_at('customers.signed_up_at', 'population') }}
            then {{ churn.days_between('customers.signed_up_at', 'population.snapshot_date') }}
    end as days_since_signup
from population
inner join customers
    on
        population.customer_id = customers.customer_id
        and coalesce({{ churn.is_known_at('customers.valid_from', 'population') }}, true)
qualify row_number() over (
    partition by population.customer_id, population.snapshot_date
    order by customers.valid_from desc nulls last, customers.valid_to desc nulls first
) = 1
