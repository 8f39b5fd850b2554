{# Users' text as a SQL literal. #}
{% macro text(value) -%}
    {{ return('cast(null as string)' if value is none else adapter.dispatch('text', 'churn')(value | string)) }}
{%- endmacro %}

{% macro default__text(value) -%}
    '{{ value | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__text(value) -%}
    '{{ value | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}


{# Users' text as a column name. #}
{% macro quoted(name) -%}
    {{ return(adapter.dispatch('quoted', 'churn')(name)) }}
{%- endmacro %}

{% macro default__quoted(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}

{% macro spark__quoted(name) -%}
    `{{ name | replace('`', '``') }}`
{%- endmacro %}


{# Continues a select list with the columns `names`, of which there may be none. #}
{% macro more_columns(names) -%}
    {% for name in names %}, {{ churn.quoted(name) }}{% endfor %}
{%- endmacro %}


{# A number in [0, 1) from an md5 digest. Each `part`, 0 to 3, is independent of the others. #}
{% macro digest_fraction(digest, part=0) -%}
    {%- set digits %}substr({{ digest }}, {{ 8 * part + 1 }}, 8){% endset -%}
    ({{ adapter.dispatch('hex_to_number', 'churn')(digits) }} / 4294967296e0)
{%- endmacro %}

{% macro default__hex_to_number(digits) -%}
    cast('0x' || {{ digits }} as bigint)
{%- endmacro %}

{% macro spark__hex_to_number(digits) -%}
    cast(conv({{ digits }}, 16, 10) as bigint)
{%- endmacro %}


{# Aggregates a column into one sorted, separated text. #}
{% macro listing(column, separator=', ') -%}
    {{ return(adapter.dispatch('listing', 'churn')(column, churn.text(separator))) }}
{%- endmacro %}

{% macro default__listing(column, separator) -%}
    string_agg({{ column }}, {{ separator }} order by {{ column }})
{%- endmacro %}

{% macro spark__listing(column, separator) -%}
    listagg({{ column }}, {{ separator }}) within group (order by {{ column }})
{%- endmacro %}


{# A text with every match of the pattern taken out. #}
{% macro without(value, pattern) -%}
    {{ return(adapter.dispatch('without', 'churn')(value, churn.text(pattern))) }}
{%- endmacro %}

{% macro default__without(value, pattern) -%}
    regexp_replace({{ value }}, {{ pattern }}, '', 'g')
{%- endmacro %}

{% macro spark__without(value, pattern) -%}
    regexp_replace({{ value }}, {{ pattern }}, '')
{%- endmacro %}


{# The number that a JSON object holds under `key`, or null. A listing's chance of an offer is read so. #}
{% macro json_number(object, key) -%}
    {{ return(adapter.dispatch('json_number', 'churn')(object, key)) }}
{%- endmacro %}

{% macro default__json_number(object, key) -%}
    map_extract_value(cast(cast({{ object }} as json) as map(varchar, double)), {{ key }})
{%- endmacro %}

{% macro spark__json_number(object, key) -%}
    try_element_at(from_json({{ object }}, 'map<string, double>'), {{ key }})
{%- endmacro %}


{# Aggregates the first `count` texts, in their own order, end to end. #}
{% macro first_texts(column, count) -%}
    {{ return(adapter.dispatch('first_texts', 'churn')(column, count)) }}
{%- endmacro %}

{% macro default__first_texts(column, count) -%}
    array_to_string(list_slice(list_sort(list({{ column }})), 1, {{ count }}), '')
{%- endmacro %}

{% macro spark__first_texts(column, count) -%}
    array_join(slice(array_sort(collect_list({{ column }})), 1, {{ count }}), '')
{%- endmacro %}


{# Text that compares alike in any case. #}
{% macro caseless(value) -%}
    {{ return(adapter.dispatch('caseless', 'churn')(value)) }}
{%- endmacro %}

{% macro default__caseless(value) -%}
    {{ value }} collate nocase
{%- endmacro %}

{% macro spark__caseless(value) -%}
    {{ value }} collate utf8_lcase
{%- endmacro %}
