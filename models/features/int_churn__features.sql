{{ config(enabled=churn.is_dated()) }}

with population as (
    select
        customer_id,
        snapshot_date
    from {{ ref('churn', 'int_churn__cohort') }}
),

customer_features as (
    select
        customer_id,
        snapshot_date,
        {% for attribute in churn.feature_plan().attributes %}
            {{ churn.quoted(attribute.feature) }},
        {% endfor %}
        days_since_signup
    from {{ ref('churn', 'int_churn__customer_features') }}
),

joined as (
    select * from population  -- noqa: RF02
    left join customer_features using (customer_id, snapshot_date)
    {% if churn.has_events() %}
        left join {{ ref('churn', 'int_churn__activity_features') }} using (customer_id, snapshot_date)
        left join {{ ref('churn', 'int_churn__event_type_features') }} using (customer_id, snapshot_date)
    {% endif %}
    {% if churn.has_dimensions() %}
        left join {{ ref('churn', 'int_churn__dimension_features') }} using (customer_id, snapshot_date)
    {% endif %}
    {% if churn.has_subscriptions() %}
        left join {{ ref('churn', 'int_churn__subscription_features') }} using (customer_id, snapshot_date)
        left join {{ ref('churn', 'int_churn__term_features') }} using (customer_id, snapshot_date)
    {% endif %}
    left join {{ ref('churn', 'int_churn__contact_features') }} using (customer_id, snapshot_date)
    left join {{ ref('churn', 'int_churn__custom_features') }} using (customer_id, snapshot_date)
)

select
    *,
    coalesce(
        days_since_signup,
        {{ 'days_since_first_subscription' if churn.has_subscriptions() else 'days_since_first_activity' }}
    ) as tenure_days
from joined
