{% macro learning_inputs() %}
    {{ return(['churn_events', 'churn_customers', 'churn_subscriptions', 'churn_table']) }}
{% endmacro %}


{% macro input_names() %}
    {{ return(churn.learning_inputs() + ['churn_do_not_contact', 'churn_experiment']) }}
{% endmacro %}


{% macro has_input(name) %}
    {{ return(var(name, none) is not none) }}
{% endmacro %}


{% macro is_demo() %}
    {% for name in churn.learning_inputs() if churn.has_input(name) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}


{# Whether examples are built from dated history, rather than given as a labelled table. #}
{% macro is_dated() %}
    {{ return(not churn.has_input('churn_table')) }}
{% endmacro %}


{% macro has_events() %}
    {{ return(churn.is_demo() or churn.has_input('churn_events')) }}
{% endmacro %}


{% macro has_subscriptions() %}
    {{ return(churn.has_input('churn_subscriptions')) }}
{% endmacro %}


{# Where an input is and how to read it, for the Python model that does so. #}
{% macro input_definition(name) %}
    {% if churn.is_demo() and name == 'churn_events' %}
        {{ return({'relation': ref('churn', 'demo_churn__events') | string, 'columns': {'measures': ['sessions']}}) }}
    {% elif churn.is_demo() and name == 'churn_customers' %}
        {{ return({'relation': ref('churn', 'demo_churn__customers') | string}) }}
    {% elif not churn.has_input(name) %}
        {{ return({}) }}
    {% endif %}

    {% set definition = churn.input_location(name) %}
    {% for option in ['columns', 'format'] %}
        {% set option_name = name ~ '_' ~ option %}
        {% set value = churn.checked_setting(option_name, var(option_name, none) or {}, {'kind': 'mapping'}) %}
        {% do definition.update({option: value}) %}
    {% endfor %}
    {{ return(definition) }}
{% endmacro %}


{% macro input_location(name) %}
    {% set location = churn.checked_setting(name, var(name), {'kind': 'text'}) | trim %}
    {% set arguments = modules.re.findall("['\"]([^'\"]+)['\"]", location) %}
    {% if modules.re.fullmatch('ref\\(.+\\)', location) and arguments %}
        {% set relation = ref(arguments[0] if arguments | length > 1 else project_name, arguments[-1]) %}
    {% elif modules.re.fullmatch('source\\(.+\\)', location) and arguments | length == 2 %}
        {% set relation = source(*arguments) %}
    {% elif modules.re.fullmatch('\\w+', location) %}
        {% set relation = ref(project_name, location) %}
    {% elif churn.is_table_name(location) %}
        {% set relation = location %}
    {% else %}
        {% do churn.check_readable(name, location) %}
        {{ return({'path': location}) }}
    {% endif %}
    {{ return({'relation': relation | string}) }}
{% endmacro %}
