{% set rows = [] %}
{% set listed = [] %}
{% for name in churn.marts() %}
    {% set relation = ref('churn', 'churn_' ~ name) %}
    {% set mart = churn.node_of('churn_' ~ name) %}
    {% do listed.append(mart.name) %}
    {% set columns = {} %}
    {% for column in mart.get('columns', {}).values() %}
        {% do columns.update({column.name: column.description}) %}
    {% endfor %}
    {% do rows.append([
        mart.name, relation, mart.description, mart.config.meta.row_order, tojson(columns)
    ]) if execute %}
{% endfor %}
{% do churn.stop_unless_listed(churn.models_in('marts'), listed, 'macros/builds/marts.sql') %}

with marts as (
    {{ churn.text_rows(['mart', 'relation', 'description', 'row_order', 'column_descriptions'], rows) }}
)

select
    marts.*,
    settings.build_id
from marts
cross join {{ ref('churn', 'int_churn__settings') }} as settings
where {{ not churn.is_rehearsal() }}
