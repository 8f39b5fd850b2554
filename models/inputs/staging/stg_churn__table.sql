{{ config(enabled=not churn.is_dated(), materialized='churn_light_view') }}

{% set table = ref('churn', 'base_churn__table') %}
{% set has_ids = 'customer_id' in churn.column_kinds(table) %}

with given as (
    {% if has_ids %}
        -- Only the rows of a repeated id are compared: a table may have hundreds of columns.
        {% for keyword, test in [('', '='), ('distinct', '>')] %}
            select {{ keyword }} * from {{ table }}
            where customer_id in (
                select ids.customer_id from {{ table }} as ids
                group by ids.customer_id
                having count(*) {{ test }} 1
            )
            {{ 'union all' if loop.first }}
        {% endfor %}
    {% else %}
        select
            'row ' || churn_row_number as customer_id,
            *
        from {{ table }}
    {% endif %}
)

select
    *
    {{ churn.absent_roles(table, {'split': 'string', 'value': 'double', 'arm': 'string'}) }}
from given
