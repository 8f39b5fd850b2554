{# What a scoring-only build reads and does not build, as {model name: relation}. The database stores these. #}
{% macro training_tables() %}
    {% set relations = {} %}
    {% for name in churn.models_in() if churn.setting('database_schema') and 'churn_scoring' in churn.node_of(name).tags %}
        {% do churn.add_training_parents(churn.node_of(name), relations) %}
    {% endfor %}
    {{ return(relations) }}
{% endmacro %}


{% macro add_training_parents(node, relations) %}
    {% for id in node.depends_on.nodes if id.startswith('model.churn.') %}
        {% set parent = graph.nodes[id] %}
        {% if parent.config.materialized == 'ephemeral' %}
            {% do churn.add_training_parents(parent, relations) %}
        {% elif 'churn_scoring' not in parent.tags %}
            {% do relations.update({parent.name: parent.relation_name}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Follows the restoring, and tells dbt, which listed the warehouse's tables before it. #}
{% macro await_restored_tables() %}
    {% for row in churn.fetch(ref('churn', 'int_churn__restored_tables')) if churn.is_building() %}
        {% set node = churn.node_of(row.model_name) %}
        {% do adapter.cache_added(api.Relation.create(node.database, node.schema, node.alias, 'table')) if node %}
    {% endfor %}
{% endmacro %}
