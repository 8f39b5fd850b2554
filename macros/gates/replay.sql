{# The names under which a replay hands its own inputs to the SQL that it runs. #}
{% macro replay_inputs(prefix) %}
    {% set names = {} %}
    {% for name in churn.history_inputs() %}
        {% do names.update({name: prefix ~ '_' ~ name}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# CTEs `sampled_<input>`: each input, whole, for the replayed customers. #}
{% macro sampled_inputs() %}
    {% for name, relation in churn.history_inputs().items() %}
    {% set sample %}
        select * from {{ relation }}
        where customer_id in (select customer_id from {{ ref('churn', 'int_churn__replay_customers') }})
    {% endset %}
    sampled_{{ name }} as ({{ churn.reused_sample(sample) }}){{ ',' if not loop.last }}
    {% endfor %}
{% endmacro %}
