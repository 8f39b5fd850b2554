{# The models of today's data that the population, the labels and the features may read. #}
{% macro history_inputs() %}
    {% set names = ['stg_churn__customers', 'base_churn__recorded_listings']
        + (['int_churn__events'] if churn.has_events() else [])
        + (['int_churn__subscriptions'] if churn.has_subscriptions() else []) %}
    {% set inputs = {} %}
    {% for name in names %}
        {% do inputs.update({name: ref('churn', name)}) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{# Stand-ins for those inputs, named `<prefix>_events` and so on. #}
{% macro named_inputs(prefix) %}
    {% set names = {} %}
    {% for name in churn.history_inputs() %}
        {% do names.update({name: prefix ~ '_' ~ name.split('_')[-1]}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# A relation that names everyone who could be listed. #}
{% macro customers_of_the_data() %}
    {{ return(ref('churn', 'stg_churn__table' if not churn.is_dated()
        else 'stg_churn__subscriptions' if churn.has_subscriptions() else 'int_churn__customer_spans')) }}
{% endmacro %}
