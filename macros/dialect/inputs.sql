{# Whether an input's location is the name of a table, as dbt renders a ref or source written in braces. #}
{% macro is_table_name(location) %}
    {{ return(adapter.dispatch('is_table_name', 'churn')(location)) }}
{% endmacro %}

{% macro default__is_table_name(location) %}
    {{ return(modules.re.fullmatch('"[^"]+"(\\."[^"]+"){1,2}', location) is not none) }}
{% endmacro %}

{% macro spark__is_table_name(location) %}
    {% set is_name = modules.re.fullmatch('(\\w+|`[^`]+`)(\\.(\\w+|`[^`]+`)){1,2}', location) is not none %}
    {{ return(is_name and not modules.re.search('(?i)\\.(parquet|parq|pq)$', location) and not churn.is_sheet_name(location)) }}
{% endmacro %}


{# Refuses, while dbt parses, a file that this engine cannot read. #}
{% macro check_readable(name, path) %}
    {{ return(adapter.dispatch('check_readable', 'churn')(name, path)) }}
{% endmacro %}

{% macro default__check_readable(name, path) %}{% endmacro %}

{% macro spark__check_readable(name, path) %}
    {% if churn.is_sheet_name(path) %}
        {{ exceptions.raise_compiler_error(
            name ~ ' is ' ~ path ~ ', but on Spark an input is Parquet or a table. Convert the file, or build on DuckDB.'
        ) }}
    {% endif %}
{% endmacro %}


{% macro is_sheet_name(path) %}
    {{ return(modules.re.search('(?i)\\.([ctp]sv|txt|tab|dat|gz|xls[xmb]?|ods|jsonl?|ndjson)$', path) is not none) }}
{% endmacro %}
