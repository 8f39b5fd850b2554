{{ config(materialized='churn_light_view') }}

select
    examples.customer_id,
    examples.snapshot_date,
    examples.split,
    examples.churned,
    examples.sort_key,
    examples.is_fitted,
    examples.is_scored
{{ churn.typed_features('examples') }}
from {{ ref('churn', 'int_churn__example_rows') }} as examples
