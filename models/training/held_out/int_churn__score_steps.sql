{{ config(materialized='view') }}

with predictions as (
    select
        model_name,
        is_champion,
        split,
        snapshot_date,
        recency_segment,
        loyalty_segment,
        due_segment,
        plan_segment,
        raw_probability,
        churn_probability as score,
        cast(churned as integer) as churners,
        cast(not churned as integer) as stayers
    from {{ ref('churn', 'int_churn__predictions') }}
),

segmented as (
    {% for segment in ["'all'", 'recency_segment', 'loyalty_segment']
        + (['due_segment', 'plan_segment'] if churn.has_subscriptions() else []) %}
        select
            *,
            {{ segment }} as segment
        from predictions
        where {{ segment }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

{{ churn.score_steps('segmented', 'model_name, is_champion, split, snapshot_date, segment', ['raw_probability']) }}
