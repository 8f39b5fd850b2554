{{ config(enabled=churn.setting('segment') is not none) }}

with everyone as (
    select customer_id from {{ churn.customers_of_the_data() }}
    {% if churn.has_subscriptions() and churn.has_events() %}
        union all
        select customer_id from {{ ref('churn', 'int_churn__customer_spans') }}
    {% endif %}
),

last_rows as (
    {% if churn.is_dated() %}
        select customers.*
        from {{ ref('churn', 'stg_churn__customers') }} as customers
        cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
        where coalesce(customers.valid_from < {{ churn.add_days('coverage.as_of_date', '-coverage.blind_days') }}, true)
        qualify row_number() over (partition by customers.customer_id order by customers.valid_from desc nulls last) = 1
    {% else %}
        select * from {{ ref('churn', 'stg_churn__table') }}
    {% endif %}
)

select distinct
    everyone.customer_id,
    {{ churn.segment_of('last_rows') }} as segment
from everyone
left join last_rows on everyone.customer_id = last_rows.customer_id
