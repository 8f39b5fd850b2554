{# No two rows agree in the columns of `key`, and the first of those is never null. #}
{% test has_key(model, key) %}
    select {{ key }} from {{ model }}
    group by {{ key }}
    having count(*) > 1 or {{ key.split(',')[0] }} is null
{% endtest %}
