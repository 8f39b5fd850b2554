{{ config(enabled=churn.is_dated()) }}

{% set plan = churn.feature_plan() %}

with custom_population as (  -- noqa: ST03
    select
        customer_id,
        snapshot_date,
        cutoff_date
    from {{ ref('churn', 'int_churn__cohort') }}
),

{% for name in ['events', 'subscriptions'] if name in churn.custom_inputs() %}
    custom_{{ name }} as (  -- noqa: ST03
        select * from {{ ref('churn', 'int_churn__' ~ name) }}
    ),
{% endfor %}

-- Only the attributes that could be features themselves: no replay can rewind one that has no history.
custom_customers as (  -- noqa: ST03
    select
        customer_id,
        {% for attribute in plan.attributes %}
            {{ churn.quoted(attribute.source) }},
        {% endfor %}
        signed_up_at,
        valid_from,
        valid_to
    from {{ ref('churn', 'stg_churn__customers') }}
),

custom_contacts as (  -- noqa: ST03
    select
        customer_id,
        snapshot_date as contact_date
    from {{ ref('churn', 'base_churn__recorded_listings') }}
    where arm = 'contact'
)

select * from (
    {{ churn.custom_features() }}
) as custom
