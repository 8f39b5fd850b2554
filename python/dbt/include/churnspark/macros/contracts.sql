{#
    Engines differ in the width of a number: row_number() is an int here, and 0.5 * 3 a decimal.
    So a contract checks whole against fractional, and each column is then cast to its declared type.
#}
{% macro churnspark__format_column(column) %}
    {% set type = modules.re.sub('^(tiny|small|big)?int$', 'whole number', column.dtype) %}
    {% set type = modules.re.sub('^(float|double|decimal.*)$', 'fraction', type) %}
    {{ return({'name': column.name, 'data_type': type, 'formatted': column.name | lower ~ ' ' ~ type}) }}
{% endmacro %}


{% macro churnspark__get_select_subquery(sql) %}
    select
    {%- for column in model['columns'].values() %}
        {%- set name = adapter.quote(column['name']) %}
        cast({{ name }} as {{ column['data_type'] }}) as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
    from (
        {{ sql }}
    ) as model_subq
{% endmacro %}
