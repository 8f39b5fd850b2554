-- Where both ways in meet: one row per customer and snapshot, with its split, label and features.
{% if churn.is_dated() %}
    {% set features = ref('churn', 'int_churn__features') %}

    select
        cohort.customer_id,
        cohort.snapshot_date,
        cohort.split,
        cohort.churned
        {%- for name in churn.column_kinds(features) if name not in churn.example_columns() -%}
            , features.{{ churn.quoted(name) }}
        {%- endfor %}
    from {{ ref('churn', 'int_churn__cohort') }} as cohort
    inner join {{ features }} as features
        on cohort.customer_id = features.customer_id and cohort.snapshot_date = features.snapshot_date

{% else %}

    with features as (
        select
            customer_id
            {%- for column in churn.table_columns() -%}
                , {{ churn.as_feature(column, churn.date_literal(churn.setting('as_of') or '1970-01-01')) }}
                    as {{ churn.quoted(column.feature) }}
            {%- endfor %}
        from {{ ref('churn', 'stg_churn__table') }}
    )

    select
        splits.customer_id,
        splits.snapshot_date,
        splits.split,
        splits.churned
        {%- for column in churn.table_columns() -%}
            , features.{{ churn.quoted(column.feature) }}
        {%- endfor %}
    from {{ ref('churn', 'int_churn__table_splits') }} as splits
    inner join features on splits.customer_id = features.customer_id
{% endif %}
