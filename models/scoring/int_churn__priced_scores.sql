with best_options as (
    select * from {{ ref('churn', 'int_churn__offer_options') }}
    qualify
        row_number() over (
            partition by split, customer_id
            order by is_worth_contacting desc, benefit desc nulls last, expected_cost asc, offer_number asc
        ) = 1
)

select
    *,
    row_number() over (
        partition by split
        order by
            is_worth_contacting desc,
            benefit desc nulls last,
            churn_probability * customer_value desc nulls last,
            leverage desc nulls last,
            churn_probability desc,
            sort_key asc,
            customer_id asc
    ) as money_rank,
    count(*) over (partition by split) as customers,
    {{ churn.capacity('count(*) over (partition by split)') }} as capacity
from best_options
