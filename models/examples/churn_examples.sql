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
        {% set day = churn.date_literal(churn.setting('as_of') or '1970-01-01') %}
        select given.customer_id{{ churn.table_features('given', day) }}
        from {{ ref('churn', 'stg_churn__table') }} as given
    {% endif %}
)

select * from splits  -- noqa: RF02
inner join features using (customer_id{{ ', snapshot_date' if churn.is_dated() }})
