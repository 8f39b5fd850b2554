{{ config(materialized='view') }}

{% set catalog = churn.fetch(ref('churn', 'int_churn__feature_catalog')) %}

select
    context.customer_id,
    context.snapshot_date,
    context.split,
    context.churned,
    context.sort_key,
    context.is_fitted,
    {% for column in catalog if column.kind %}
        cast(examples.{{ churn.quoted(column.feature) }} as {{ 'double' if column.kind == 'number' else 'string' }})
            as {{ churn.quoted(column.feature) }},
    {% endfor %}
    context.is_scored
from {{ ref('churn', 'int_churn__example_context') }} as context
inner join {{ ref('churn', 'churn_examples') }} as examples on {{ churn.same_example('context', 'examples') }}
