{{ config(enabled=churn.has_subscriptions(), materialized='churn_light_view') }}

{% set subscriptions = ref('churn', 'base_churn__subscriptions') %}

-- The reader adds a digest of the columns that play no role, so only a row that is equal in every cell is a copy.
with distinct_rows as (
    select distinct
        *
        {{ churn.absent_roles(subscriptions, {
            'subscription_id': 'string', 'plan': 'string', 'monthly_amount': 'double', 'term_months': 'double',
            'notice_at': 'timestamp', 'end_reason': 'string'
        }) }}
    from {{ subscriptions }}
    where customer_id is not null and started_at is not null
)

select
    customer_id,
    subscription_id,
    started_at,
    -- Systems write 1970-01-01, 1900-01-01 or 9999-12-31 for "none".
    {% for name in ['ended_at', 'notice_at'] %}
        case
            when
                year({{ name }}) between 1901 and 2098
                and abs({{ churn.days_between(churn.date_literal('1970-01-01'), name) }}) > 1
                then {{ name }}
        end as {{ name }},
    {% endfor %}
    plan,
    monthly_amount,
    case when term_months > 0 and term_months <= 1200 then term_months end as term_months,
    end_reason
from distinct_rows
