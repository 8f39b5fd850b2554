{% set rows = [] %}
{% set listed = [] %}
{% for name in churn.marts() %}
    {% set relation = ref('churn', 'churn_' ~ name) %}
    {% set mart = churn.node_of('churn_' ~ name) %}
    {% do listed.append(mart.name) %}
    {% for column in mart.get('columns', {}).values() %}
        {% do rows.append([
            mart.name, relation, mart.description, mart.config.meta.row_order, column.name, column.description
        ]) %}
    {% endfor %}
{% endfor %}
{% do churn.stop_unless_listed(churn.models_in('marts'), listed, 'macros/builds/marts.sql') %}

with mart_columns as (
    {{ churn.text_rows(
        ['mart', 'relation', 'mart_description', 'row_order', 'column_name', 'column_description'], rows
    ) }}
)

select
    mart_columns.*,
    settings.build_id
from mart_columns
cross join {{ ref('churn', 'int_churn__settings') }} as settings
where {{ not churn.is_rehearsal() }}
