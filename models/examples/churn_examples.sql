with splits as (
    select
        customer_id,
        snapshot_date,
        split,
        churned
    from {{ ref('churn', 'int_churn__cohort' if churn.is_dated() else 'int_churn__table_splits') }}
),

features as (
    {% if churn.is_dated() %}
        select * from {{ ref('churn', 'int_churn__features') }}
    {% else %}
        select * from ({{ churn.table_features(ref('churn', 'stg_churn__table')) }}) as given
    {% endif %}
)

select * from splits  -- noqa: RF02
inner join features using (customer_id{{ ', snapshot_date' if churn.is_dated() }})
