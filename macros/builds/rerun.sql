{#
    A model's own SQL, run on other rows: the replay, the backtest, outcomes and scoring all use the very text that
    training did. `stand_ins` maps a model's name to the relation to read in its place. Parents without a stand-in are
    rerun too, unless they hold today's inputs, as those tagged churn_scoring do.

    In a model that is rerun, `ref` gives a bare name, so look at columns through a macro such as feature_plan().
#}
{% macro rerun(name, stand_ins) %}
    {% if not execute %}
        {# The rerun SQL calls these, and dbt must learn of their refs while it parses. #}
        {% do ref('churn', name) %}
        {% if name not in ['int_churn__population', 'int_churn__labels'] %}
            {% do churn.custom_features() %}
            {% do churn.feature_plan() if churn.is_dated() else churn.table_columns() %}
        {% endif %}
        {% do churn.elapsed_days('event_date', 'snapshot_date') if churn.has_events() %}
        {% do churn.in_force('grace_days') if churn.has_subscriptions() %}
        {{ return('select 1') }}
    {% endif %}

    {% set queries = {} %}
    {% do churn.render_with_parents(churn.node_of(name), stand_ins, queries) %}
    with {% for model_name, query in queries.items() -%}
    {{ churn.rerun_name('churn', model_name) }} as (
        {{ query }}
    ){{ ',' if not loop.last }}
    {% endfor -%}
    select * from {{ churn.rerun_name('churn', name) }}
{% endmacro %}


{# Adds the model's SQL to `queries`, after that of the parents which it needs. #}
{% macro render_with_parents(node, stand_ins, queries) %}
    {% set sql = namespace(text=render('{% set ref = churn.rerun_name %}' ~ node.raw_code)) %}
    {% for id in node.depends_on.nodes if id in graph.nodes %}
        {% set parent = graph.nodes[id] %}
        {% set placeholder = churn.rerun_name('churn', parent.name) %}
        {% if parent.name in stand_ins or 'churn_scoring' in parent.tags %}
            {% set sql.text = sql.text | replace(placeholder, stand_ins.get(parent.name, parent.relation_name)) %}
        {% elif placeholder in sql.text and parent.name not in queries %}
            {% do churn.render_with_parents(parent, stand_ins, queries) %}
        {% endif %}
    {% endfor %}
    {% do queries.update({node.name: sql.text | trim}) %}
{% endmacro %}


{% macro rerun_name(package, name=none) %}
    {{ return((name or package) ~ '_rerun') }}
{% endmacro %}
