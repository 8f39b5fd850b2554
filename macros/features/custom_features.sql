{# The package defines no default for the user's macro, so that a clone can define one too. #}
{% macro has_custom_features() %}
    {{ return(default__churn_custom_features is defined) }}
{% endmacro %}


{# The user's SQL, which reads the CTEs of int_churn__custom_features. #}
{% macro custom_features() %}
    {% if churn.has_custom_features() %}
        {{ default__churn_custom_features(churn.input('events' if churn.has_events() else 'subscriptions'), 'custom_population') }}
    {% else %}
        select customer_id, snapshot_date from custom_population where false
    {% endif %}
{% endmacro %}


{% macro custom_inputs() %}
    {{ return(
        (['events'] if churn.has_events() else []) + (['subscriptions'] if churn.has_subscriptions() else [])
        + ['customers', 'contacts']
    ) }}
{% endmacro %}


{# For the user's macro: the name under which it can read an input, which the replay then rewinds. #}
{% macro input(name) %}
    {% if name not in churn.custom_inputs() and churn.is_dated() %}
        {{ exceptions.raise_compiler_error(
            "A custom feature reads churn.input('" ~ name ~ "'), but this build has only " ~ churn.custom_inputs() | join(', ') ~ '.'
        ) }}
    {% endif %}
    {{ return('custom_' ~ name) }}
{% endmacro %}
