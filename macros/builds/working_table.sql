{#
    A table that only the build reads. dbt's `table` swaps a new one in through three adapter calls, each of which
    binds every macro anew and takes longer than most models do. This swaps it in with one statement.
#}
{% materialization churn_working_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set existing = load_cached_relation(this) %}
    {% set table = this.incorporate(type='table') %}
    {% set draft = make_intermediate_relation(table) %}
    {% do drop_relation_if_exists(load_cached_relation(draft)) %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks, inside_transaction=true) %}

    {% call statement('main', language=model.language) -%}
        {%- if model.language == 'sql' -%}
            {% set steps = churn.in_steps(compiled_code) %}
            {% for query in steps[:-1] %}
                create or replace temporary table churn_step_{{ loop.index }} as ({{ query }});
            {% endfor %}
            create table {{ draft }} as (
                {{ steps[-1] }}
            )
        {%- else -%}
            {{ create_table_as(false, draft, compiled_code, 'python') }}
        {%- endif -%}
    {%- endcall %}
    {% call statement('swap') %}
        drop {{ existing.type if existing else 'table' }} if exists {{ table }};
        alter table {{ draft }} rename to {{ adapter.quote(table.identifier) }}
    {% endcall %}

    {% do run_hooks(post_hooks, inside_transaction=true) %}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{#
    Comments around a select of few rows that reads no CTE from outside itself. DuckDB takes time with the square of a
    query's length to plan it, so a working table runs each such select first, and alike ones once. Steps may nest.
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
