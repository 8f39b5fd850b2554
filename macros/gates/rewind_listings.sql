{# The record without its listings from `day` on or, if `altered`, with every one of `customers` contacted that day. #}
{% macro rewind_listings(listings, customers, day, variant) %}
    select customer_id, snapshot_date, arm from {{ listings }} where snapshot_date < {{ day }}
    {% if variant == 'altered' %}
    union all
    select customer_id, {{ day }} as snapshot_date, 'contact' as arm from {{ customers }}
    {% endif %}
{% endmacro %}
