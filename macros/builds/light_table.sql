{#
    dbt's `table` swaps a new table in through three adapter calls. Each binds every macro anew, which takes longer
    than most of these models do. On DuckDB a transaction is enough: if the new table fails, the old one stays.
#}
{% materialization churn_light_table, adapter='duckdb' %}
    {% set existing = load_cached_relation(this) %}
    {% set table = this.incorporate(type='table') %}
    {% set steps = churn.in_steps(compiled_code) %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks, inside_transaction=true) %}

    {% for query in steps[:-1] %}
        {% do adapter.add_query('create or replace temporary table churn_step_' ~ loop.index ~ ' as (' ~ query ~ '\n)') %}
    {% endfor %}
    {% set main %}
        {% if existing %}drop {{ existing.type }} if exists {{ table }};{% endif %}
        {{ create_table_as(false, table, steps[-1]) }}
    {% endset %}
    {# This is `statement('main')`, less the two empty result tables that are most of its cost. #}
    {% do write(main) %}
    {% do adapter.add_query(main) %}
    {% do store_raw_result('main', 'OK', none, none, namespace(rows={})) %}

    {% do run_hooks(post_hooks, inside_transaction=true) %}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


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
