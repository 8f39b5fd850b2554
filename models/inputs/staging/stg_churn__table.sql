{{ config(enabled=not churn.is_dated()) }}

{% set table = ref('churn', 'base_churn__table') %}
{% set has_ids = 'customer_id' in churn.column_kinds(table) %}

select
    {{ 'distinct' if has_ids else "'row ' || churn_row_number as customer_id," }}
    *
    {{ churn.absent_roles(table, {'split': 'string', 'value': 'double', 'arm': 'string'}) }}
from {{ table }}
{{ 'where customer_id is not null' if has_ids }}
