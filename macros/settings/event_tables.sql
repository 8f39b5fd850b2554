{# The named tables of churn_events, as {name: {source, columns, format, passive}}. Empty for a single log. #}
{% macro event_tables() %}
    {% set given = var('churn_events', none) %}
    {% set tables = {} %}
    {% for name in (given | map('string') | sort if given is mapping else []) %}
        {% set table = given[name] if given[name] is mapping else {'source': given[name]} %}
        {% do tables.update({name: {
            'source': table.get('source'), 'passive': table.get('passive', false),
            'columns': table.get('columns') or {}, 'format': table.get('format') or {},
        }}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro passive_tables() %}
    {{ return(churn.event_tables().items() | selectattr('1.passive') | map('first') | list) }}
{% endmacro %}


{# The table that a measure, dimension or event type came from, as those are named <table>_<name>. #}
{% macro table_of(column_name) %}
    {% for name in churn.event_tables() | reverse if column_name.startswith(name ~ '_') %}
        {{ return(name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro check_event_tables() %}
    {% set given = var('churn_events') %}
    {% set example = '{orders: {source: orders.csv}, tickets: {source: tickets.csv, passive: true}}' %}
    {% set keys = ['source', 'columns', 'format', 'passive'] %}
    {% if not given or given | select('in', keys) | list %}
        {{ churn.reject_setting('churn_events', given, 'one source, or named tables such as ' ~ example) }}
    {% endif %}
    {% for name, table in given.items() %}
        {% if name is not string or not modules.re.fullmatch('[A-Za-z][A-Za-z0-9_]*', name)
            or given | map('lower') | select('eq', name | lower) | list | length > 1 %}
            {{ churn.reject_setting(
                'A table of churn_events', name, 'named unlike the others, by a letter and then letters, digits or underscores'
            ) }}
        {% endif %}
        {% for key in (table if table is mapping else []) if key not in keys %}
            {{ churn.reject_setting('A key of churn_events.' ~ name, key, 'source, columns, format or passive') }}
        {% endfor %}
    {% endfor %}
    {% for name, table in churn.event_tables().items() %}
        {% for key, kind in {'source': 'text', 'columns': 'mapping', 'format': 'mapping', 'passive': 'flag'}.items() %}
            {% do churn.checked_setting('churn_events.' ~ name ~ '.' ~ key, table[key], {'kind': kind}) %}
        {% endfor %}
    {% endfor %}
    {% for option in ['columns', 'format'] if var('churn_events_' ~ option, none) %}
        {{ exceptions.raise_compiler_error(
            'churn_events_' ~ option ~ ' does not go with named tables. Move it into each table, as ' ~ option ~ '.'
        ) }}
    {% endfor %}
    {% if churn.passive_tables() | length == given | length and not churn.has_subscriptions() %}
        {{ exceptions.raise_compiler_error(
            'Every table of churn_events is passive, so nobody is ever active. Take passive off the one that shows a customer is still there.'
        ) }}
    {% endif %}
{% endmacro %}


{# Known while dbt parses, unlike the columns themselves, so that a build without any can leave their model out. #}
{% macro has_dimensions() %}
    {% set mappings = churn.event_tables().values() | map(attribute='columns') | list + [var('churn_events_columns', none)] %}
    {% for columns in mappings if columns is mapping and columns.get('dimensions') %}
        {{ return(churn.has_input('churn_events')) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
