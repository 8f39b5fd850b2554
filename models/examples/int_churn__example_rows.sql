{{ config(materialized='churn_light_view') }}

select
    examples.*,
    context.sort_key,
    context.is_fitted,
    context.is_scored,
    context.segment,
    context.stated_value,
    context.yearly_revenue
from {{ ref('churn', 'churn_examples') }} as examples
inner join {{ ref('churn', 'int_churn__example_context') }} as context
    on {{ churn.same_example('examples', 'context') }}
