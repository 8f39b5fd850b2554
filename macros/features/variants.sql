{# The features that each measure, dimension and event type gives: its key in the plan, its suffix, and its words. #}

{% macro measure_variants(is_passive) %}
    {{ return([
        ('recent', '_30', '{name} in the last 30 days: {value}', none),
        ('latest', '_latest', 'latest {name}: {value}', none),
        ('mean', '_mean', 'mean {name}: {value}', none),
        ('change', '_change', 'change in {name}: {value}', none),
    ] + ([] if is_passive else [('daily', '_per_active_day', '{name} per active day: {value}', none)])) }}
{% endmacro %}


{% macro dimension_variants() %}
    {{ return([
        ('breadth', '_breadth', '{name}: {value} different in the last year', none),
        ('repeat_share', '_repeat_share', '{name}: a share of {value} on more than one day', none),
        ('favourite', '_favourite', 'favourite {name}: {value}', none),
        ('latest', '_latest', 'latest {name}: {value}', none),
        ('mix', '__mix', 'their {name} mix, set against those of past churners', none),
    ]) }}
{% endmacro %}


{% macro event_type_variants() %}
    {{ return([
        ('recent', '_count_30', '{name}: {value:time} in the last 30 days', none),
        ('yearly', '_count_365', '{name}: {value:time} in the last year', none),
        ('recency', '_recency_days', '{name}: last seen {value:day} ago', '{name}: never seen'),
    ]) }}
{% endmacro %}
