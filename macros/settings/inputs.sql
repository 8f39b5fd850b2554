{% macro learning_inputs() %}
    {{ return(['churn_events', 'churn_customers', 'churn_subscriptions', 'churn_table']) }}
{% endmacro %}


{% macro input_names() %}
    {{ return(churn.learning_inputs() + ['churn_do_not_contact', 'churn_experiment']) }}
{% endmacro %}


{% macro input_var_names() %}
    {% set names = [] %}
    {% for name in churn.input_names() %}
        {% do names.extend([name, name ~ '_columns', name ~ '_format']) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro has_input(name) %}
    {{ return(var(name, none) is not none) }}
{% endmacro %}


{% macro is_demo() %}
    {% for name in churn.learning_inputs() if churn.has_input(name) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(churn.setting('demo')) }}
{% endmacro %}


{# Whether examples are built from dated history, rather than given as a labelled table. #}
{% macro is_dated() %}
    {{ return(not churn.has_input('churn_table')) }}
{% endmacro %}


{% macro has_events() %}
    {{ return(churn.has_input('churn_events') or (churn.is_dated() and not churn.has_subscriptions())) }}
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

    {% if name == 'churn_events' and var(name) is mapping %}
        {% do churn.check_event_tables() %}
        {% set tables = {} %}
        {% for table_name, table in churn.event_tables().items() %}
            {# dbt renders a var that is text, but not the text inside a mapping. #}
            {% set location = churn.input_location(name ~ '.' ~ table_name, render(table.source)) %}
            {% do tables.update({table_name: dict(location, columns=table.columns, format=table.format)}) %}
        {% endfor %}
        {{ return({'tables': tables}) }}
    {% endif %}

    {% set definition = churn.input_location(name, var(name)) %}
    {% for option in ['columns', 'format'] %}
        {% set option_name = name ~ '_' ~ option %}
        {% set value = churn.checked_setting(option_name, var(option_name, none) or {}, {'kind': 'mapping'}) %}
        {% do definition.update({option: value}) %}
    {% endfor %}
    {{ return(definition) }}
{% endmacro %}


{% macro input_location(name, given) %}
    {% set location = churn.checked_setting(name, given, {'kind': 'text'}) | trim %}
    {% set versioned = modules.re.fullmatch('(.+), *(?:v|version) *= *[\'"]?([^\'" ]+)[\'"]? *\\)', location) %}
    {% set arguments = modules.re.findall("['\"]([^'\"]+)['\"]", versioned[1] if versioned else location) %}
    {% if churn.is_in_database(location) %}
        {{ return({'database': churn.database_table(name, location)}) }}
    {% elif modules.re.fullmatch('ref\\(.+\\)', location) and arguments %}
        {% set relation = ref(
            arguments[0] if arguments | length > 1 else project_name, arguments[-1], v=versioned[2] if versioned else none
        ) %}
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
    {% if relation.is_cte %}
        {{ return({'relation': churn.ephemeral_view(name) | string, 'cte': relation.identifier}) }}
    {% endif %}
    {{ return({'relation': relation | string}) }}
{% endmacro %}


{% macro ephemeral_view(name) %}
    {{ return(api.Relation.create(this.database, this.schema, this.identifier ~ '__' ~ name | replace('.', '__'))) }}
{% endmacro %}


{# The post-hook of int_churn__settings. Python cannot read an ephemeral model, but dbt hands that one its SQL. #}
{% macro create_views_of_ephemeral_inputs() %}
    {% for name in churn.input_names() if execute %}
        {% set definition = churn.input_definition(name) %}
        {% for table in definition.get('tables', {name: definition}).values() if 'cte' in table %}
            {% call statement(name) %}
                create or replace view {{ table.relation }} as
                with {{ model.extra_ctes | map(attribute='sql') | join(',') }}
                select * from {{ table.cte }}
            {% endcall %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
