{{ config(materialized='churn_light_view') }}

{% do churn.stop_on_errors(['gate_churn__stored_model']) %}

select
    examples.customer_id,
    examples.snapshot_date,
    examples.split,
    examples.churned,
    examples.sort_key,
    examples.is_scored
{{ churn.typed_features('examples') }}
from {{ ref('churn', 'int_churn__live_examples') }} as examples
