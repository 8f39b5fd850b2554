{{ config(materialized='churn_light_view') }}

select
    scores.model_name,
    models.is_champion,
    context.split,
    context.customer_id,
    context.snapshot_date,
    context.churned,
    scores.raw_probability,
    scores.churn_probability,
    context.recency_segment,
    context.loyalty_segment,
    context.due_segment,
    context.plan_segment,
    context.segment
from {{ ref('churn', 'int_churn__held_out_scores') }} as scores
inner join {{ ref('churn', 'int_churn__example_context') }} as context on {{ churn.same_example('scores', 'context') }}
inner join {{ ref('churn', 'int_churn__models') }} as models
    on scores.model_name = models.model_name and models.stage = 'test'
