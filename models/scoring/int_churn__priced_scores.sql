with best_options as (  -- noqa: ST03
    select * from {{ ref('churn', 'int_churn__offer_options') }}
    qualify
        row_number() over (
            partition by split, customer_id
            order by is_worth_contacting desc, benefit desc nulls last, expected_cost asc, offer_number asc
        ) = 1
),

ranked as (
    {{ churn.ranked(
        'best_options', ['split'], ['is_worth_contacting', 'benefit'],
        'churn_probability * customer_value desc nulls last, leverage desc nulls last, churn_probability desc,'
        ~ ' sort_key asc, customer_id asc',
        rank='money_rank', totals={'customers': 'count(*)'}
    ) }}
)

select
    *,
    {{ churn.capacity('customers') }} as capacity
from ranked
