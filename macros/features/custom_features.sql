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


{# The user's wording of their own columns, checked against those and the `features` that a phrase may name. #}
{% macro custom_wordings(columns, features) %}
    {% set wordings = default__churn_custom_wording() if default__churn_custom_wording is defined and columns else {} %}
    {% set keys = [
        'title', 'theme', 'phrase', 'phrase_if_missing', 'risky', 'when', 'usual', 'usual_phrase', 'value', 'story', 'stands_alone',
    ] %}
    {% set field = '\\{([^{}:]*)(?::[\\w ]+)?\\}' %}
    {% if wordings is not mapping %}
        {{ churn.reject_setting('What default__churn_custom_wording returns', wordings | trim, 'a mapping of features to their wording') }}
    {% endif %}
    {% for name, wording in wordings.items() %}
        {% if name not in columns %}
            {{ churn.reject_setting('A feature in default__churn_custom_wording', name, 'a column of your custom features') }}
        {% endif %}
        {% for key, given in churn.checked_setting('The wording of ' ~ name, wording, {'kind': 'mapping'}).items() %}
            {% set subject = 'The ' ~ key ~ ' of ' ~ name %}
            {% do churn.checked_setting('A key in the wording of ' ~ name, key, {'kind': 'choice', 'choices': keys}) %}
            {% do churn.checked_setting(subject, given, {
                'risky': {'kind': 'choice', 'choices': ['high', 'low']}, 'stands_alone': {'kind': 'flag'},
            }.get(key, {'kind': 'text'})) %}
            {% set unknown = modules.re.findall(field, given | string) | reject('in', features) | reject('in', ['value', 'usual', 'name']) %}
            {% if unknown | list or modules.re.search('[{}]', modules.re.sub(field, '', given | string)) %}
                {{ churn.reject_setting(subject, given, 'text with only value, usual, name or a feature between its braces') }}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(wordings) }}
{% endmacro %}
