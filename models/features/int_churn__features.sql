{{ config(enabled=churn.is_dated()) }}

with feature_population as (
    select distinct
        customer_id,
        snapshot_date,
        cutoff_date
    from {{ ref('churn', 'int_churn__cohort') }}
)

select * from ({{ churn.features(churn.history_inputs(), 'feature_population', churn.feature_plan()) }}) as features
