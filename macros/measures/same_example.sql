{# A labelled table may have no date, so snapshot_date is compared null-safely. #}
{% macro same_example(left, right) -%}
    {{ left }}.customer_id = {{ right }}.customer_id
    and {{ left }}.snapshot_date is not distinct from {{ right }}.snapshot_date
{%- endmacro %}
