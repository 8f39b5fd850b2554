{# The relations that population, features and labels read. The replay passes its own in their place. #}
{% macro history_inputs() %}
    {% set inputs = {'customers': ref('churn', 'stg_churn__customers')} %}
    {% do inputs.update({'listings': ref('churn', 'base_churn__recorded_listings')}) %}
    {% if churn.has_events() %}
        {% do inputs.update({'events': ref('churn', 'int_churn__events')}) %}
    {% endif %}
    {% if churn.has_subscriptions() %}
        {% do inputs.update({'subscriptions': ref('churn', 'int_churn__subscriptions')}) %}
    {% endif %}
    {{ return(inputs) }}
{% endmacro %}
