{# CTEs `sampled_events` and so on: each input, whole, for the replayed customers. #}
{% macro sampled_inputs() %}
    {% for name, relation in churn.history_inputs().items() %}
    {% set sample %}
        select * from {{ relation }}
        {% if name != 'int_churn__plan_terms' -%}
        where customer_id in (select customer_id from {{ ref('churn', 'int_churn__replay_customers') }})
        {%- endif %}
    {% endset %}
    {{ churn.named_inputs('sampled')[name] }} as ({{ churn.reused_sample(sample) }}){{ ',' if not loop.last }}
    {% endfor %}
{% endmacro %}
