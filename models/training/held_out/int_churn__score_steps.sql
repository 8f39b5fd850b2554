{{ config(materialized='churn_light_view') }}

{% set own_name = churn.setting('segment') %}
{% set segments = ["'all'", 'recency_segment', 'loyalty_segment']
    + (['due_segment'] if churn.has_subscriptions() else [])
    + (['plan_segment'] if churn.has_subscriptions() and own_name != 'plan' else [])
    + ([churn.text(own_name ~ ': ') ~ ' || own_segment'] if own_name else []) %}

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
        segment as own_segment,
        raw_probability,
        churn_probability as score,
        cast(churned as integer) as churners,
        cast(not churned as integer) as stayers
    from {{ ref('churn', 'int_churn__predictions') }}
),

segmented as (
    {% for segment in segments %}
        select
            *,
            {{ segment }} as segment
        from predictions
        where {{ segment }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

{{ churn.score_steps('segmented', 'model_name, is_champion, split, snapshot_date, segment', ['raw_probability']) }}
