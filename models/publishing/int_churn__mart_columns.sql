{% set rows = [] %}
{% for name in churn.marts() %}
    {% set relation = ref('churn', 'churn_' ~ name) %}
    {% set mart = graph.nodes['model.churn.churn_' ~ name] if execute else {'columns': {}} %}
    {% for column in mart.columns.values() %}
        {% do rows.append([
            mart.name, relation, mart.description, mart.config.meta.row_order, column.name, column.description
        ]) %}
    {% endfor %}
{% endfor %}

{{ churn.text_rows(['mart', 'relation', 'mart_description', 'row_order', 'column_name', 'column_description'], rows) }}
