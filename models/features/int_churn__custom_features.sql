{{ config(enabled=churn.is_dated()) }}

with given_population as (  -- noqa: ST03
    select
        customer_id,
        snapshot_date,
        cutoff_date
    from {{ ref('churn', 'int_churn__cohort') }}
),

given_history as (  -- noqa: ST03
    select * from {{ ref('churn', 'int_churn__events' if churn.has_events() else 'int_churn__subscriptions') }}
)

select * from (
    {{ churn.custom_features('given_history', 'given_population') }}
) as custom
