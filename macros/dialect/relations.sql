{# A relation's rows as dicts. Empty while parsing, and where it is not built yet, so that `dbt compile` works. #}
{% macro fetch(relation, columns='*', where='true') %}
    {% set query %}select {{ columns }} from {{ relation }} where {{ where }}{% endset %}
    {{ return(churn.remembered(query, churn.query_if_built, relation, query)) }}
{% endmacro %}


{# A relation's columns, as {name: 'number' | 'boolean' | 'text' | 'time' | 'other'}. #}
{% macro column_kinds(relation) %}
    {{ return(churn.remembered('kinds of ' ~ relation, churn.read_column_kinds, relation)) }}
{% endmacro %}


{% macro read_column_kinds(relation) %}
    {% set pattern = '(?P<number>u?(tiny|small|big|huge)?int(eger)?|double|float|decimal\\(.*\\))|(?P<boolean>boolean)'
        ~ '|(?P<text>varchar|string)|(?P<time>date|timestamp[\\w ]*)|(?P<other>(?s:.*))' %}
    {% set kinds = {} %}
    {% for column in churn.query_if_built(relation, 'describe select * from ' ~ relation) %}
        {% set name, type = (column.values() | list)[:2] %}
        {% do kinds.update({name: modules.re.fullmatch(pattern, type | lower).lastgroup}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}


{% macro query_if_built(relation, query) %}
    {{ return(churn.rows_of(query) if execute and load_relation(relation) is not none else []) }}
{% endmacro %}


{# Straight from the cursor: `run_query` takes longer to guess the columns' types than most of these queries take. #}
{% macro rows_of(query) %}
    {% set cursor = adapter.add_query(query, auto_begin=false)[1] %}
    {% set names = cursor.description | map('first') | list %}
    {% set rows = [] %}
    {% for row in cursor.fetchall() %}
        {% do rows.append(dict(zip(names, row))) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# A select of literal rows: lists of text, in the order of `columns`. #}
{% macro text_rows(columns, rows) -%}
    select * from (
        values
        {%- for row in rows or [[none] * columns | length] %}
            ({% for value in row %}{{ churn.text(value) }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
        {%- endfor %}
    ) as listed ({{ columns | join(', ') }})
    {{ 'where false' if not rows }}
{%- endmacro %}


{# A relation of the whole numbers from `first` to `last`, in a column called `n`. #}
{% macro numbers(first, last) -%}
    (select cast(n as integer) as n from range({{ first }}, {{ last }} + 1) as numbers (n))
{%- endmacro %}


{# In a select list: repeats the row for each whole number from 0 to below `limit`, which is positive. #}
{% macro each_number_below(limit) -%}
    {{ return(adapter.dispatch('each_number_below', 'churn')(limit)) }}
{%- endmacro %}

{% macro default__each_number_below(limit) -%}
    unnest(range(cast({{ limit }} as bigint)))
{%- endmacro %}

{% macro spark__each_number_below(limit) -%}
    explode(sequence(0, cast({{ limit }} as bigint) - 1))
{%- endmacro %}


{# A select of few rows that the model reads many times. Spark would run it anew for each read. #}
{% macro reused_sample(query) -%}
    {{ return(adapter.dispatch('reused_sample', 'churn')(query)) }}
{%- endmacro %}

{% macro default__reused_sample(query) -%}
    {{ churn.begin_step() }}{{ query }}{{ churn.end_step() }}
{%- endmacro %}

{% macro spark__reused_sample(query) -%}
    {% if not churn.is_building() %}
        {{ return(query) }}
    {% endif %}
    {% set name = 'sample_' ~ local_md5(query) %}
    {% do adapter.hold_sample(name, query) %}
    {{ return('select /*+ coalesce(1) */ * from ' ~ name) }}
{%- endmacro %}


{# After `select`: Spark runs this branch of a union by itself, or one task would hold every branch's sorts at once. #}
{% macro own_stage() -%}
    {{ return(adapter.dispatch('own_stage', 'churn')()) }}
{%- endmacro %}

{% macro default__own_stage() %}{% endmacro %}

{% macro spark__own_stage() %}/*+ repartition(1) */{% endmacro %}


{# The tables and table functions that a query reads, other than its own CTEs and those named in `given`. #}
{% macro outside_reads(query, given) -%}
    {{ return(adapter.dispatch('outside_reads', 'churn')(query, given)) }}
{%- endmacro %}

{% macro default__outside_reads(query, given) -%}
    with nodes as (
        select key, fullkey, value
        from json_tree(json_serialize_sql({{ churn.text(query) }}, skip_empty := true, skip_null := true))
    ),

    own_names as (
        select lower(value ->> '$') as name from nodes where fullkey like '%.cte_map.map[%].key'
        {%- for name in given %}
        union all
        select '{{ name }}'
        {%- endfor %}
    )

    select value ->> 'table_name' as name
    from nodes
    where (value ->> 'type') = 'BASE_TABLE'
        and (
            (value ->> 'schema_name') is not null
            or lower(value ->> 'table_name') not in (select name from own_names)
        )
    union
    select value ->> '$.function.function_name' as name
    from nodes
    where (value ->> 'type') = 'TABLE_FUNCTION'
        and (value ->> '$.function.function_name') not in ('range', 'generate_series', 'unnest')
    union
    select 'SQL that cannot be inspected' as name
    from nodes
    where fullkey = '$.error_message'
{%- endmacro %}

{% macro spark__outside_reads(query, given) -%}
    {% set names = adapter.names_read(query) if execute else [] %}
    {{ churn.text_rows(['name'], names | reject('in', given) | batch(1) | list) }}
{%- endmacro %}


{# After a CTE's `as`: DuckDB would copy a CTE that is read twice, which for a whole log costs more than a second scan. #}
{% macro read_anew() -%}
    {{ return(adapter.dispatch('read_anew', 'churn')()) }}
{%- endmacro %}

{% macro default__read_anew() %}not materialized{% endmacro %}

{% macro spark__read_anew() %}{% endmacro %}


{#
    After the `select` that joins `alias`, whose rows stay few however large the log is. Spark cannot tell, and would
    shuffle the other side by their key, be it a date or a split. To DuckDB this is a comment.
#}
{% macro few_rows(alias) %}/*+ broadcast({{ alias }}) */{% endmacro %}
