{{ config(enabled=not churn.is_dated()) }}

{% set table = ref('churn', 'base_churn__table') %}
{% set has_ids = 'customer_id' in churn.column_kinds(table) %}

select
    {{ 'distinct' if has_ids else "'row ' || row_number() over () as customer_id," }}
    *
    {{ churn.absent_roles(table, {'split': 'string', 'value': 'double'}) }}
from {{ table }}
{{ 'where customer_id is not null' if has_ids }}
