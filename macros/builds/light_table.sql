{#
    dbt's `table` and `view` swap a new relation in through three adapter calls. Each binds every macro anew, which takes
    longer than most of these models do. On DuckDB a transaction is enough: if the new one fails, the old one stays.
#}
{% materialization churn_light_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {% do churn.begin_lightly(pre_hooks) %}
    {% if model.language == 'python' %}
        {# Python writes on another connection, which a transaction that a hook began would not see. #}
        {% if pre_hooks %}
            {% do adapter.ensure_transaction() %}
            {% do adapter.commit() %}
        {% endif %}
        {% call statement('main', language='python') %}{{ compiled_code }}

def materialize(rows, connection):
    connection.register("churn_rows", rows)
    connection.execute({{ tojson('create or replace table ' ~ table ~ ' as from churn_rows') }})
    connection.unregister("churn_rows")
{% endcall %}
    {% else %}
        {% set steps = churn.in_steps(compiled_code) %}
        {% for query in steps[:-1] %}
            {% do adapter.add_query('create or replace temporary table churn_step_' ~ loop.index ~ ' as (' ~ query ~ '\n)') %}
        {% endfor %}
        {% do churn.replace_lightly(create_table_as(false, table, steps[-1])) %}
    {% endif %}
    {{ return(churn.end_lightly(table, post_hooks)) }}
{% endmaterialization %}


{% materialization churn_light_view, adapter='duckdb' %}
    {% do churn.begin_lightly(pre_hooks) %}
    {% do churn.replace_lightly(create_view_as(this, compiled_code)) %}
    {{ return(churn.end_lightly(this.incorporate(type='view'), post_hooks)) }}
{% endmaterialization %}


{% macro begin_lightly(hooks) %}
    {% do run_hooks(hooks, inside_transaction=false) %}
    {% do run_hooks(hooks, inside_transaction=true) %}
{% endmacro %}


{# This is `statement('main')`, less the two empty result tables that are most of its cost. #}
{% macro replace_lightly(create) %}
    {% set existing = load_cached_relation(this) %}
    {% set main %}{% if existing %}drop {{ existing.type }} if exists {{ this }};{% endif %}{{ create }}{% endset %}
    {% do write(main) %}
    {% do adapter.add_query(main) %}
    {% do store_raw_result('main', 'OK', none, none, namespace(rows={})) %}
{% endmacro %}


{% macro end_lightly(relation, hooks) %}
    {# A Python model has written outside any. #}
    {% do adapter.ensure_transaction() %}
    {% do run_hooks(hooks, inside_transaction=true) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {% do run_hooks(hooks, inside_transaction=false) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{#
    Comments around a select of few rows that reads no CTE from outside itself. DuckDB takes time with the square of a
    query's length to plan it, so a light table runs each such select first, and alike ones once. Steps may nest.
#}
{% macro begin_step() %}/* step {{ invocation_id }} */{% endmacro %}

{% macro end_step() %}/* end of step {{ invocation_id }} */{% endmacro %}


{# The marked selects, inner ones first, and then the whole. Each reads those before it from churn_step_<number>. #}
{% macro in_steps(query) %}
    {% set begin, end = churn.begin_step(), churn.end_step() %}
    {% set steps = [query] %}
    {% for number in range(1, query.count(end) + 1) if end in steps[-1] %}
        {% set whole = steps.pop() %}
        {% set step = whole.partition(end)[0].rpartition(begin)[2] %}
        {% do steps.extend([step, whole.replace(begin ~ step ~ end, 'select * from churn_step_' ~ number)]) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}
