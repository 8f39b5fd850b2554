{{ config(enabled=churn.has_input('churn_do_not_contact')) }}

with opt_outs as (
    select
        customer_id,
        {{ churn.loose_id('customer_id') }} as loose_id,
        count(*) as row_count
    from {{ ref('churn', 'base_churn__do_not_contact') }}
    group by customer_id
),

customers as (
    select distinct customer_id from {{ churn.customers_of_the_data() }}
)

select
    *,
    coalesce(customer_id in (select customers.customer_id from customers), false) as is_exact_match,
    coalesce(loose_id in (select {{ churn.loose_id('customers.customer_id') }} from customers), false) as is_match
from opt_outs
